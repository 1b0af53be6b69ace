-- Both kinds of US filing. What counts as certified is as in `sponsor_history`.
SELECT *, if(is_certified, wage_yearly_usd::DOUBLE, NULL) AS certified_wage
FROM (
    SELECT 'visa' AS kind, *, status = 'certified' AS is_certified FROM visa_filings
    UNION ALL BY NAME
    SELECT 'green_card' AS kind, *, starts_with(status, 'certified') AS is_certified FROM green_card_filings
)
