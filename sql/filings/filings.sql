-- Each kind of US filing, and both. What counts as certified is as in `sponsor_history`.
CREATE VIEW visa AS
SELECT 'visa' AS kind, *, status = 'certified' AS is_certified FROM visa_filings;

CREATE VIEW green_card AS
SELECT
    'green_card' AS kind, *, starts_with(status, 'certified') AS is_certified,
    NULL::TEXT AS visa_class, NULL::DATE AS starts_on, NULL::BIGINT AS workers
FROM green_card_filings;

CREATE VIEW filings AS FROM visa UNION ALL BY NAME FROM green_card;
