-- What the first `job-assets publish` creates. Generated from the model: python -m job_assets.targets.ddl

CREATE SCHEMA IF NOT EXISTS job_assets;

CREATE TABLE job_assets.publication (
    format_version integer NOT NULL,
    schema_version text NOT NULL,
    release text NOT NULL,
    lake_id text NOT NULL,
    star_committed_at timestamp,
    published_at timestamp NOT NULL
);

CREATE TABLE job_assets.relations (name text PRIMARY KEY, relation regclass NOT NULL, definition json NOT NULL);

CREATE TABLE job_assets.digests (
    relation text NOT NULL,
    file text NOT NULL,
    file_rows bigint NOT NULL,
    part integer NOT NULL,
    digest bytea NOT NULL,
    PRIMARY KEY (relation, file, file_rows, part)
);
ALTER TABLE job_assets.digests ALTER digest SET STORAGE EXTERNAL;

CREATE ROLE job_assets_reader NOLOGIN;

CREATE SCHEMA IF NOT EXISTS analytics;

CREATE SCHEMA IF NOT EXISTS hiring;

CREATE SCHEMA IF NOT EXISTS jboard;

CREATE TABLE "public"."loads" (
    "id" TEXT COLLATE "C",
    "source" TEXT,
    "partition_key" TEXT,
    "file" TEXT,
    "layout" TEXT,
    "rows_read" BIGINT,
    "rows_loaded" BIGINT,
    "rows_repeated" BIGINT,
    "rows_rejected" BIGINT,
    "lines_skipped" BIGINT,
    "board" TEXT,
    "is_live" BOOLEAN,
    "is_complete" BOOLEAN,
    "observed_at" TIMESTAMP WITHOUT TIME ZONE,
    "last_observed_at" TIMESTAMP WITHOUT TIME ZONE,
    "loaded_at" TIMESTAMP WITHOUT TIME ZONE
);
ALTER TABLE "public"."loads" ADD CONSTRAINT loads_pkey PRIMARY KEY ("id");
COMMENT ON TABLE "public"."loads" IS 'One input: a file, or one read of one board. rows_read = rows_loaded + rows_repeated + rows_rejected.';
COMMENT ON COLUMN "public"."loads"."id" IS 'A hash of the input''s bytes.';
COMMENT ON COLUMN "public"."loads"."source" IS 'The source that read the input.';
COMMENT ON COLUMN "public"."loads"."partition_key" IS 'The year or day that the input is filed under.';
COMMENT ON COLUMN "public"."loads"."file" IS 'The input''s name, which `unload` takes.';
COMMENT ON COLUMN "public"."loads"."layout" IS 'The layout that the input was recognised as.';
COMMENT ON COLUMN "public"."loads"."rows_read" IS 'Records in the input, without blank lines, titles and footnotes.';
COMMENT ON COLUMN "public"."loads"."rows_loaded" IS 'Usable records with distinct keys.';
COMMENT ON COLUMN "public"."loads"."rows_repeated" IS 'Usable records that repeat a key of the same input.';
COMMENT ON COLUMN "public"."loads"."rows_rejected" IS 'Records that are in `rejects`.';
COMMENT ON COLUMN "public"."loads"."lines_skipped" IS 'Titles, repeated headers, totals and footnotes, which `load` prints.';
COMMENT ON COLUMN "public"."loads"."board" IS 'The board that was read, for a feed.';
COMMENT ON COLUMN "public"."loads"."is_live" IS 'Read from the service, rather than from a saved file.';
COMMENT ON COLUMN "public"."loads"."is_complete" IS 'A live read that listed everything the board has open.';
COMMENT ON COLUMN "public"."loads"."observed_at" IS 'The time of the read, or --as-of, or the file''s age by its dates.';
COMMENT ON COLUMN "public"."loads"."last_observed_at" IS 'Later than `observed_at` if the same bytes were seen again.';
COMMENT ON COLUMN "public"."loads"."loaded_at" IS 'When the input entered raw.';
GRANT USAGE ON SCHEMA "public" TO job_assets_reader;
GRANT SELECT ON "public"."loads" TO job_assets_reader;

CREATE TABLE "public"."rejects" (
    "source" TEXT,
    "partition_key" TEXT,
    "file" TEXT,
    "reason" TEXT,
    "record" TEXT,
    "load_id" TEXT COLLATE "C",
    "record_number" BIGINT
);
ALTER TABLE "public"."rejects" ADD CONSTRAINT rejects_pkey PRIMARY KEY ("load_id", "record_number");
COMMENT ON TABLE "public"."rejects" IS 'One record that could not be used.';
COMMENT ON COLUMN "public"."rejects"."source" IS 'The source that read the input.';
COMMENT ON COLUMN "public"."rejects"."partition_key" IS 'The year or day that the input is filed under.';
COMMENT ON COLUMN "public"."rejects"."file" IS 'The input''s name, which `unload` takes.';
COMMENT ON COLUMN "public"."rejects"."reason" IS 'Why it could not be used.';
COMMENT ON COLUMN "public"."rejects"."record" IS 'Its fields as JSON, or its text where it could not be split into fields.';
COMMENT ON COLUMN "public"."rejects"."load_id" IS 'The input that the row came from.';
COMMENT ON COLUMN "public"."rejects"."record_number" IS 'The row''s number in that input, from 1.';

CREATE TABLE "jboard"."employers" (
    "id" TEXT COLLATE "C",
    "name" TEXT,
    "description" TEXT,
    "website" TEXT,
    "logo_url" TEXT,
    "featured" BOOLEAN,
    "source" TEXT,
    "have_posted_jobs" BOOLEAN,
    "have_a_logo" BOOLEAN,
    "company_id" TEXT COLLATE "C",
    "created_at" TIMESTAMP WITHOUT TIME ZONE,
    "first_seen_on" DATE,
    "last_seen_on" DATE,
    "changed_on" DATE,
    "removed_on" DATE,
    "row_hash" BIGINT,
    "load_id" TEXT COLLATE "C",
    "record_number" BIGINT,
    "updated_at" TIMESTAMP WITHOUT TIME ZONE
);
ALTER TABLE "jboard"."employers" ADD CONSTRAINT employers_pkey PRIMARY KEY ("id");

CREATE INDEX employers_company_id_idx ON "jboard"."employers" ("company_id");

CREATE INDEX employers_load_id_idx ON "jboard"."employers" ("load_id");
COMMENT ON TABLE "jboard"."employers" IS 'One employer''s profile on your Jboard site.';
COMMENT ON COLUMN "jboard"."employers"."id" IS 'Jboard''s id for it.';
COMMENT ON COLUMN "jboard"."employers"."name" IS 'Its name.';
COMMENT ON COLUMN "jboard"."employers"."description" IS 'Its profile, as plain text.';
COMMENT ON COLUMN "jboard"."employers"."website" IS 'Its site.';
COMMENT ON COLUMN "jboard"."employers"."logo_url" IS 'Its logo.';
COMMENT ON COLUMN "jboard"."employers"."featured" IS 'The site gives it a prominent place.';
COMMENT ON COLUMN "jboard"."employers"."source" IS 'How the profile came to the site.';
COMMENT ON COLUMN "jboard"."employers"."have_posted_jobs" IS 'It has posted a job.';
COMMENT ON COLUMN "jboard"."employers"."have_a_logo" IS 'It has a logo.';
COMMENT ON COLUMN "jboard"."employers"."company_id" IS 'The employer.';
COMMENT ON COLUMN "jboard"."employers"."created_at" IS 'When it was made in Jboard.';
COMMENT ON COLUMN "jboard"."employers"."first_seen_on" IS 'The day of the first input that held it.';
COMMENT ON COLUMN "jboard"."employers"."last_seen_on" IS 'The day of the last input that held it.';
COMMENT ON COLUMN "jboard"."employers"."changed_on" IS 'The day on which it was first seen as it is now.';
COMMENT ON COLUMN "jboard"."employers"."removed_on" IS 'The day of the first complete read that lacked it.';
COMMENT ON COLUMN "jboard"."employers"."row_hash" IS 'A hash of its fields, which shows edits whatever `updated_at` says.';
COMMENT ON COLUMN "jboard"."employers"."load_id" IS 'The input that the row came from.';
COMMENT ON COLUMN "jboard"."employers"."record_number" IS 'The row''s number in that input, from 1.';
COMMENT ON COLUMN "jboard"."employers"."updated_at" IS 'When the source last changed the row, if it says.';
GRANT USAGE ON SCHEMA "jboard" TO job_assets_reader;
GRANT SELECT ON "jboard"."employers" TO job_assets_reader;

CREATE TABLE "public"."green_card_filings" (
    "id" TEXT COLLATE "C",
    "case_number" TEXT,
    "fiscal_year" BIGINT,
    "status" TEXT,
    "received_on" DATE,
    "decided_on" DATE,
    "company_id" TEXT COLLATE "C",
    "company_name" TEXT,
    "trading_name" TEXT,
    "naics_code" TEXT,
    "job_title" TEXT,
    "occupation_code" TEXT COLLATE "C",
    "current_occupation_code" TEXT COLLATE "C",
    "occupation_code_text" TEXT,
    "occupation_title" TEXT,
    "is_full_time" BOOLEAN,
    "worksite_city" TEXT,
    "worksite_state" TEXT,
    "worksite_postal_code" TEXT,
    "wage" NUMERIC(18, 2),
    "wage_max" NUMERIC(18, 2),
    "wage_frequency" TEXT,
    "wage_yearly_usd" NUMERIC(18, 2),
    "wage_is_suspect" BOOLEAN,
    "prevailing_wage" NUMERIC(18, 2),
    "prevailing_wage_frequency" TEXT,
    "prevailing_wage_yearly_usd" NUMERIC(18, 2),
    "wage_level" BIGINT,
    "load_id" TEXT COLLATE "C",
    "record_number" BIGINT
);
ALTER TABLE "public"."green_card_filings" ADD CONSTRAINT green_card_filings_pkey PRIMARY KEY ("id");

CREATE INDEX green_card_filings_company_id_idx ON "public"."green_card_filings" ("company_id");

CREATE INDEX green_card_filings_occupation_code_idx ON "public"."green_card_filings" ("occupation_code");

CREATE INDEX green_card_filings_current_occupation_code_idx ON "public"."green_card_filings" ("current_occupation_code");

CREATE INDEX green_card_filings_load_id_idx ON "public"."green_card_filings" ("load_id");
COMMENT ON TABLE "public"."green_card_filings" IS 'One US application for permanent labor certification (PERM), in its newest version. It is not a green card.';
COMMENT ON COLUMN "public"."green_card_filings"."id" IS 'The case number, else the input and the row''s number in it.';
COMMENT ON COLUMN "public"."green_card_filings"."case_number" IS 'The Labor Department''s number for the case.';
COMMENT ON COLUMN "public"."green_card_filings"."fiscal_year" IS 'The federal fiscal year (October to September) of `decided_on`.';
COMMENT ON COLUMN "public"."green_card_filings"."status" IS 'The last decision. An expired certification was not used in time.';
COMMENT ON COLUMN "public"."green_card_filings"."received_on" IS 'The day on which it was filed.';
COMMENT ON COLUMN "public"."green_card_filings"."decided_on" IS 'The day of the last decision or of the withdrawal.';
COMMENT ON COLUMN "public"."green_card_filings"."company_id" IS 'The employer.';
COMMENT ON COLUMN "public"."green_card_filings"."company_name" IS 'The employer''s name as this row spells it.';
COMMENT ON COLUMN "public"."green_card_filings"."trading_name" IS 'The name that the employer does business as.';
COMMENT ON COLUMN "public"."green_card_filings"."naics_code" IS 'The employer''s industry.';
COMMENT ON COLUMN "public"."green_card_filings"."job_title" IS 'The employer''s title for the job.';
COMMENT ON COLUMN "public"."green_card_filings"."occupation_code" IS 'The SOC code as filed, repaired and without its O*NET suffix.';
COMMENT ON COLUMN "public"."green_card_filings"."current_occupation_code" IS 'That occupation in the 2018 SOC.';
COMMENT ON COLUMN "public"."green_card_filings"."occupation_code_text" IS 'The code as the file has it. Before FY2010 it is not a SOC code.';
COMMENT ON COLUMN "public"."green_card_filings"."occupation_title" IS 'The occupation as this row spells it.';
COMMENT ON COLUMN "public"."green_card_filings"."is_full_time" IS 'The job is full time.';
COMMENT ON COLUMN "public"."green_card_filings"."worksite_city" IS 'The first worksite''s city, as filed.';
COMMENT ON COLUMN "public"."green_card_filings"."worksite_state" IS 'The postal code of its state or territory, as filed or by its ZIP code.';
COMMENT ON COLUMN "public"."green_card_filings"."worksite_postal_code" IS 'Its five-digit ZIP code.';
COMMENT ON COLUMN "public"."green_card_filings"."wage" IS 'The offered wage in US dollars, or the low end of its range.';
COMMENT ON COLUMN "public"."green_card_filings"."wage_max" IS 'The high end of the range.';
COMMENT ON COLUMN "public"."green_card_filings"."wage_frequency" IS 'The period that the filing gives for the wage.';
COMMENT ON COLUMN "public"."green_card_filings"."wage_yearly_usd" IS '`wage` for a full-time year. Null where it is suspect.';
COMMENT ON COLUMN "public"."green_card_filings"."wage_is_suspect" IS 'The wage cannot be for the period given, such as 90,000 an hour.';
COMMENT ON COLUMN "public"."green_card_filings"."prevailing_wage" IS 'The least that the employer may pay for this job in this place.';
COMMENT ON COLUMN "public"."green_card_filings"."prevailing_wage_frequency" IS 'The period that the filing gives for it.';
COMMENT ON COLUMN "public"."green_card_filings"."prevailing_wage_yearly_usd" IS 'It for a full-time year. Null where it is not believable.';
COMMENT ON COLUMN "public"."green_card_filings"."wage_level" IS 'The prevailing wage''s level, from 1 (entry) to 4.';
COMMENT ON COLUMN "public"."green_card_filings"."load_id" IS 'The input that the row came from.';
COMMENT ON COLUMN "public"."green_card_filings"."record_number" IS 'The row''s number in that input, from 1.';
GRANT SELECT ON "public"."green_card_filings" TO job_assets_reader;

CREATE TABLE "public"."provider_employers" (
    "id" TEXT COLLATE "C",
    "company_id" TEXT COLLATE "C",
    "company_name" TEXT,
    "load_id" TEXT COLLATE "C",
    "record_number" BIGINT
);
ALTER TABLE "public"."provider_employers" ADD CONSTRAINT provider_employers_pkey PRIMARY KEY ("id");

CREATE INDEX provider_employers_company_id_idx ON "public"."provider_employers" ("company_id");

CREATE INDEX provider_employers_load_id_idx ON "public"."provider_employers" ("load_id");
COMMENT ON TABLE "public"."provider_employers" IS 'One employer in the list of a provider whose postings name their employers only by an id.';
COMMENT ON COLUMN "public"."provider_employers"."id" IS 'The provider and its id for the employer.';
COMMENT ON COLUMN "public"."provider_employers"."company_id" IS 'The employer.';
COMMENT ON COLUMN "public"."provider_employers"."company_name" IS 'The employer''s name as this row spells it.';
COMMENT ON COLUMN "public"."provider_employers"."load_id" IS 'The input that the row came from.';
COMMENT ON COLUMN "public"."provider_employers"."record_number" IS 'The row''s number in that input, from 1.';
GRANT SELECT ON "public"."provider_employers" TO job_assets_reader;

CREATE TABLE "public"."sponsor_records" (
    "register" TEXT,
    "country_code" TEXT,
    "year" BIGINT,
    "quarter" BIGINT,
    "company_id" TEXT COLLATE "C",
    "company_name" TEXT,
    "trading_name" TEXT,
    "registration_number" TEXT,
    "city" TEXT,
    "region" TEXT,
    "postal_code" TEXT,
    "naics_code" TEXT,
    "route" TEXT,
    "licence" TEXT,
    "is_licensed" BOOLEAN,
    "noc_code" TEXT,
    "noc_title" TEXT,
    "approvals" BIGINT,
    "denials" BIGINT,
    "initial_approvals" BIGINT,
    "initial_denials" BIGINT,
    "continuing_approvals" BIGINT,
    "continuing_denials" BIGINT,
    "assessments" BIGINT,
    "load_id" TEXT COLLATE "C",
    "record_number" BIGINT
);
ALTER TABLE "public"."sponsor_records" ADD CONSTRAINT sponsor_records_pkey PRIMARY KEY ("load_id", "record_number");

CREATE INDEX sponsor_records_company_id_idx ON "public"."sponsor_records" ("company_id");
COMMENT ON TABLE "public"."sponsor_records" IS 'One row of a government register. Exports overlap, so take sums from `register_totals`.';
COMMENT ON COLUMN "public"."sponsor_records"."register" IS 'The register, named as its source is.';
COMMENT ON COLUMN "public"."sponsor_records"."country_code" IS 'The ISO 3166 code of the government''s country.';
COMMENT ON COLUMN "public"."sponsor_records"."year" IS 'The year in the row (fiscal in the US) or in the table''s title, else the one that the input is filed under.';
COMMENT ON COLUMN "public"."sponsor_records"."quarter" IS '1 to 4, for a list that covers one quarter.';
COMMENT ON COLUMN "public"."sponsor_records"."company_id" IS 'The employer.';
COMMENT ON COLUMN "public"."sponsor_records"."company_name" IS 'The employer''s name as this row spells it.';
COMMENT ON COLUMN "public"."sponsor_records"."trading_name" IS 'The name that the employer does business as.';
COMMENT ON COLUMN "public"."sponsor_records"."registration_number" IS 'The KvK or UK licence number, or the US tax id''s last four digits.';
COMMENT ON COLUMN "public"."sponsor_records"."city" IS 'The employer''s city, as listed.';
COMMENT ON COLUMN "public"."sponsor_records"."region" IS 'Its state, province or county, as listed.';
COMMENT ON COLUMN "public"."sponsor_records"."postal_code" IS 'Its postal code.';
COMMENT ON COLUMN "public"."sponsor_records"."naics_code" IS 'Its industry''s sector, such as 52 or 31-33.';
COMMENT ON COLUMN "public"."sponsor_records"."route" IS 'The UK visa route or the Canadian stream.';
COMMENT ON COLUMN "public"."sponsor_records"."licence" IS 'The type and rating of a UK licence.';
COMMENT ON COLUMN "public"."sponsor_records"."is_licensed" IS 'The row lets the employer hire skilled workers (UK, Netherlands).';
COMMENT ON COLUMN "public"."sponsor_records"."noc_code" IS 'The occupation in Canada''s classification.';
COMMENT ON COLUMN "public"."sponsor_records"."noc_title" IS 'Its name.';
COMMENT ON COLUMN "public"."sponsor_records"."approvals" IS 'Approved H-1B petitions (US) or LMIA positions (Canada).';
COMMENT ON COLUMN "public"."sponsor_records"."denials" IS 'Denied H-1B petitions (US) or LMIA positions (Canada).';
COMMENT ON COLUMN "public"."sponsor_records"."initial_approvals" IS 'H-1B approvals for new employment.';
COMMENT ON COLUMN "public"."sponsor_records"."initial_denials" IS 'H-1B denials for new employment.';
COMMENT ON COLUMN "public"."sponsor_records"."continuing_approvals" IS 'H-1B approvals for extensions, changes and transfers.';
COMMENT ON COLUMN "public"."sponsor_records"."continuing_denials" IS 'H-1B denials for extensions, changes and transfers.';
COMMENT ON COLUMN "public"."sponsor_records"."assessments" IS 'How many LMIAs the positions are in.';
COMMENT ON COLUMN "public"."sponsor_records"."load_id" IS 'The input that the row came from.';
COMMENT ON COLUMN "public"."sponsor_records"."record_number" IS 'The row''s number in that input, from 1.';
GRANT SELECT ON "public"."sponsor_records" TO job_assets_reader;

CREATE TABLE "public"."visa_filings" (
    "id" TEXT COLLATE "C",
    "case_number" TEXT,
    "fiscal_year" BIGINT,
    "status" TEXT,
    "visa_class" TEXT,
    "received_on" DATE,
    "decided_on" DATE,
    "starts_on" DATE,
    "ends_on" DATE,
    "company_id" TEXT COLLATE "C",
    "company_name" TEXT,
    "trading_name" TEXT,
    "naics_code" TEXT,
    "is_h1b_dependent" BOOLEAN,
    "job_title" TEXT,
    "occupation_code" TEXT COLLATE "C",
    "current_occupation_code" TEXT COLLATE "C",
    "occupation_code_text" TEXT,
    "occupation_title" TEXT,
    "workers" BIGINT,
    "is_full_time" BOOLEAN,
    "worksite_city" TEXT,
    "worksite_state" TEXT,
    "worksite_postal_code" TEXT,
    "wage" NUMERIC(18, 2),
    "wage_max" NUMERIC(18, 2),
    "wage_frequency" TEXT,
    "wage_yearly_usd" NUMERIC(18, 2),
    "wage_is_suspect" BOOLEAN,
    "prevailing_wage" NUMERIC(18, 2),
    "prevailing_wage_frequency" TEXT,
    "prevailing_wage_yearly_usd" NUMERIC(18, 2),
    "wage_level" BIGINT,
    "load_id" TEXT COLLATE "C",
    "record_number" BIGINT
);
ALTER TABLE "public"."visa_filings" ADD CONSTRAINT visa_filings_pkey PRIMARY KEY ("id");

CREATE INDEX visa_filings_company_id_idx ON "public"."visa_filings" ("company_id");

CREATE INDEX visa_filings_occupation_code_idx ON "public"."visa_filings" ("occupation_code");

CREATE INDEX visa_filings_current_occupation_code_idx ON "public"."visa_filings" ("current_occupation_code");

CREATE INDEX visa_filings_load_id_idx ON "public"."visa_filings" ("load_id");
COMMENT ON TABLE "public"."visa_filings" IS 'One US labor condition application (LCA), in its newest version. A certified filing is not a granted visa.';
COMMENT ON COLUMN "public"."visa_filings"."id" IS 'The case number, else the input and the row''s number in it.';
COMMENT ON COLUMN "public"."visa_filings"."case_number" IS 'The Labor Department''s number for the case.';
COMMENT ON COLUMN "public"."visa_filings"."fiscal_year" IS 'The federal fiscal year (October to September) of `decided_on`.';
COMMENT ON COLUMN "public"."visa_filings"."status" IS 'The last decision. It is unknown in an extract that leaves it out.';
COMMENT ON COLUMN "public"."visa_filings"."visa_class" IS 'The visa that the filing is for.';
COMMENT ON COLUMN "public"."visa_filings"."received_on" IS 'The day on which it was filed.';
COMMENT ON COLUMN "public"."visa_filings"."decided_on" IS 'The day of the last decision or of the withdrawal.';
COMMENT ON COLUMN "public"."visa_filings"."starts_on" IS 'The first day of the employment.';
COMMENT ON COLUMN "public"."visa_filings"."ends_on" IS 'Its last day.';
COMMENT ON COLUMN "public"."visa_filings"."company_id" IS 'The employer.';
COMMENT ON COLUMN "public"."visa_filings"."company_name" IS 'The employer''s name as this row spells it.';
COMMENT ON COLUMN "public"."visa_filings"."trading_name" IS 'The name that the employer does business as.';
COMMENT ON COLUMN "public"."visa_filings"."naics_code" IS 'The employer''s industry.';
COMMENT ON COLUMN "public"."visa_filings"."is_h1b_dependent" IS 'The employer declares a high share of H-1B workers.';
COMMENT ON COLUMN "public"."visa_filings"."job_title" IS 'The employer''s title for the job.';
COMMENT ON COLUMN "public"."visa_filings"."occupation_code" IS 'The SOC code as filed, repaired and without its O*NET suffix.';
COMMENT ON COLUMN "public"."visa_filings"."current_occupation_code" IS 'That occupation in the 2018 SOC.';
COMMENT ON COLUMN "public"."visa_filings"."occupation_code_text" IS 'The code as the file has it. Before FY2010 it is not a SOC code.';
COMMENT ON COLUMN "public"."visa_filings"."occupation_title" IS 'The occupation as this row spells it.';
COMMENT ON COLUMN "public"."visa_filings"."workers" IS 'How many workers the filing covers.';
COMMENT ON COLUMN "public"."visa_filings"."is_full_time" IS 'The job is full time.';
COMMENT ON COLUMN "public"."visa_filings"."worksite_city" IS 'The first worksite''s city, as filed.';
COMMENT ON COLUMN "public"."visa_filings"."worksite_state" IS 'The postal code of its state or territory, as filed or by its ZIP code.';
COMMENT ON COLUMN "public"."visa_filings"."worksite_postal_code" IS 'Its five-digit ZIP code.';
COMMENT ON COLUMN "public"."visa_filings"."wage" IS 'The offered wage in US dollars, or the low end of its range.';
COMMENT ON COLUMN "public"."visa_filings"."wage_max" IS 'The high end of the range.';
COMMENT ON COLUMN "public"."visa_filings"."wage_frequency" IS 'The period that the filing gives for the wage.';
COMMENT ON COLUMN "public"."visa_filings"."wage_yearly_usd" IS '`wage` for a full-time year. Null where it is suspect.';
COMMENT ON COLUMN "public"."visa_filings"."wage_is_suspect" IS 'The wage cannot be for the period given, such as 90,000 an hour.';
COMMENT ON COLUMN "public"."visa_filings"."prevailing_wage" IS 'The least that the employer may pay for this job in this place.';
COMMENT ON COLUMN "public"."visa_filings"."prevailing_wage_frequency" IS 'The period that the filing gives for it.';
COMMENT ON COLUMN "public"."visa_filings"."prevailing_wage_yearly_usd" IS 'It for a full-time year. Null where it is not believable.';
COMMENT ON COLUMN "public"."visa_filings"."wage_level" IS 'The prevailing wage''s level, from 1 (entry) to 4.';
COMMENT ON COLUMN "public"."visa_filings"."load_id" IS 'The input that the row came from.';
COMMENT ON COLUMN "public"."visa_filings"."record_number" IS 'The row''s number in that input, from 1.';
GRANT SELECT ON "public"."visa_filings" TO job_assets_reader;

CREATE TABLE "public"."developers" (
    "survey_year" BIGINT,
    "person_id" BIGINT,
    "country" TEXT,
    "country_code" TEXT,
    "location_id" BIGINT,
    "development_area" TEXT,
    "roles" TEXT,
    "tags" TEXT,
    "salary_yearly_usd" NUMERIC(18, 2),
    "years_professional" DOUBLE PRECISION,
    "workplace" TEXT,
    "hobby" BOOLEAN,
    "open_source_contrib" BOOLEAN,
    "student" TEXT,
    "employment" TEXT,
    "main_education" TEXT,
    "latest_job" TEXT,
    "productive_hours" TEXT,
    "gender" TEXT,
    "age" TEXT,
    "load_id" TEXT COLLATE "C",
    "record_number" BIGINT
);
ALTER TABLE "public"."developers" ADD CONSTRAINT developers_pkey PRIMARY KEY ("survey_year", "person_id");

CREATE INDEX developers_location_id_idx ON "public"."developers" ("location_id");

CREATE INDEX developers_load_id_idx ON "public"."developers" ("load_id");
COMMENT ON TABLE "public"."developers" IS 'One answer to the Stack Overflow Developer Survey. What a year did not ask is null.';
COMMENT ON COLUMN "public"."developers"."survey_year" IS 'The year of the survey.';
COMMENT ON COLUMN "public"."developers"."person_id" IS 'The answer''s number within that year.';
COMMENT ON COLUMN "public"."developers"."country" IS 'The country, in the survey''s words.';
COMMENT ON COLUMN "public"."developers"."country_code" IS 'The ISO 3166 code of the country.';
COMMENT ON COLUMN "public"."developers"."location_id" IS 'The country.';
COMMENT ON COLUMN "public"."developers"."development_area" IS 'The kinds of developer, as answered, separated by semicolons.';
COMMENT ON COLUMN "public"."developers"."roles" IS 'The same in the terms of `developer_roles`, separated by commas.';
COMMENT ON COLUMN "public"."developers"."tags" IS 'Skills, in lower case and separated by commas.';
COMMENT ON COLUMN "public"."developers"."salary_yearly_usd" IS 'Yearly pay, as the survey converted it.';
COMMENT ON COLUMN "public"."developers"."years_professional" IS 'Years of professional work: the low end, for a band.';
COMMENT ON COLUMN "public"."developers"."workplace" IS 'Where the work is done.';
COMMENT ON COLUMN "public"."developers"."hobby" IS 'Codes as a hobby.';
COMMENT ON COLUMN "public"."developers"."open_source_contrib" IS 'Contributes to open source.';
COMMENT ON COLUMN "public"."developers"."student" IS 'No, or whether full-time or part-time.';
COMMENT ON COLUMN "public"."developers"."employment" IS 'The employment status, as answered.';
COMMENT ON COLUMN "public"."developers"."main_education" IS 'The highest formal education.';
COMMENT ON COLUMN "public"."developers"."latest_job" IS 'How long ago the last new job began.';
COMMENT ON COLUMN "public"."developers"."productive_hours" IS 'Hours a day at a computer.';
COMMENT ON COLUMN "public"."developers"."gender" IS 'As answered.';
COMMENT ON COLUMN "public"."developers"."age" IS 'A band, or in 2019 and 2020 a number.';
COMMENT ON COLUMN "public"."developers"."load_id" IS 'The input that the row came from.';
COMMENT ON COLUMN "public"."developers"."record_number" IS 'The row''s number in that input, from 1.';
GRANT SELECT ON "public"."developers" TO job_assets_reader;

CREATE TABLE "hiring"."fact_applications" (
    "application_id" BIGINT,
    "candidate_id" BIGINT,
    "job_id" BIGINT,
    "location_id" BIGINT,
    "date_id" BIGINT,
    "application_date" DATE,
    "yoe" DOUBLE PRECISION,
    "code_challenge_score" DOUBLE PRECISION,
    "technical_interview_score" DOUBLE PRECISION,
    "is_hired" BOOLEAN,
    "load_id" TEXT COLLATE "C",
    "record_number" BIGINT
);
ALTER TABLE "hiring"."fact_applications" ADD CONSTRAINT fact_applications_pkey PRIMARY KEY ("application_id");

CREATE INDEX fact_applications_candidate_id_idx ON "hiring"."fact_applications" ("candidate_id");

CREATE INDEX fact_applications_job_id_idx ON "hiring"."fact_applications" ("job_id");

CREATE INDEX fact_applications_location_id_idx ON "hiring"."fact_applications" ("location_id");

CREATE INDEX fact_applications_date_id_idx ON "hiring"."fact_applications" ("date_id");

CREATE INDEX fact_applications_load_id_idx ON "hiring"."fact_applications" ("load_id");
COMMENT ON TABLE "hiring"."fact_applications" IS 'One application: one candidate, for one job, on one day.';
COMMENT ON COLUMN "hiring"."fact_applications"."application_id" IS 'A hash of the candidate, the job and the day.';
COMMENT ON COLUMN "hiring"."fact_applications"."candidate_id" IS 'The row of `dim_candidates`.';
COMMENT ON COLUMN "hiring"."fact_applications"."job_id" IS 'The row of `dim_jobs`.';
COMMENT ON COLUMN "hiring"."fact_applications"."location_id" IS 'The row of `dim_locations`.';
COMMENT ON COLUMN "hiring"."fact_applications"."date_id" IS 'The row of `dim_times`.';
COMMENT ON COLUMN "hiring"."fact_applications"."application_date" IS 'The day of the application.';
COMMENT ON COLUMN "hiring"."fact_applications"."yoe" IS 'Years of experience.';
COMMENT ON COLUMN "hiring"."fact_applications"."code_challenge_score" IS 'From 0 to 10.';
COMMENT ON COLUMN "hiring"."fact_applications"."technical_interview_score" IS 'From 0 to 10.';
COMMENT ON COLUMN "hiring"."fact_applications"."is_hired" IS 'Both scores reach `min_score` under [hiring] in the settings: 7 by default.';
COMMENT ON COLUMN "hiring"."fact_applications"."load_id" IS 'The input that the row came from.';
COMMENT ON COLUMN "hiring"."fact_applications"."record_number" IS 'The row''s number in that input, from 1.';

CREATE TABLE "public"."vacancy_versions" (
    "vacancy_id" TEXT COLLATE "C",
    "version" BIGINT,
    "first_seen_on" DATE,
    "replaced_on" DATE,
    "title" TEXT,
    "description" TEXT,
    "location" TEXT,
    "salary" NUMERIC(18, 2),
    "salary_max" NUMERIC(18, 2),
    "currency_code" TEXT,
    "salary_frequency" TEXT,
    "salary_yearly_usd" NUMERIC(18, 2),
    "load_id" TEXT COLLATE "C"
);
ALTER TABLE "public"."vacancy_versions" ADD CONSTRAINT vacancy_versions_pkey PRIMARY KEY ("vacancy_id", "version");

CREATE INDEX vacancy_versions_load_id_idx ON "public"."vacancy_versions" ("load_id");
COMMENT ON TABLE "public"."vacancy_versions" IS 'One version of a posting whose text, place or pay has changed. A posting that never changed has no row.';
COMMENT ON COLUMN "public"."vacancy_versions"."vacancy_id" IS 'The posting.';
COMMENT ON COLUMN "public"."vacancy_versions"."version" IS 'From 1. The highest is the one in `job_vacancies`.';
COMMENT ON COLUMN "public"."vacancy_versions"."first_seen_on" IS 'The day of the first input that held this version.';
COMMENT ON COLUMN "public"."vacancy_versions"."replaced_on" IS 'The day on which the next version was first seen.';
COMMENT ON COLUMN "public"."vacancy_versions"."title" IS 'The job title.';
COMMENT ON COLUMN "public"."vacancy_versions"."description" IS 'Plain text that keeps paragraphs and lists.';
COMMENT ON COLUMN "public"."vacancy_versions"."location" IS 'The place in the source''s words. `vacancy_locations` has it resolved.';
COMMENT ON COLUMN "public"."vacancy_versions"."salary" IS 'The pay, or the low end of its range.';
COMMENT ON COLUMN "public"."vacancy_versions"."salary_max" IS 'The high end of the range.';
COMMENT ON COLUMN "public"."vacancy_versions"."currency_code" IS 'The ISO 4217 code of the pay''s currency.';
COMMENT ON COLUMN "public"."vacancy_versions"."salary_frequency" IS 'The period that the pay is for.';
COMMENT ON COLUMN "public"."vacancy_versions"."salary_yearly_usd" IS 'The middle of the range for a year, at the posting''s exchange rate.';
COMMENT ON COLUMN "public"."vacancy_versions"."load_id" IS 'The input that the row came from.';
GRANT SELECT ON "public"."vacancy_versions" TO job_assets_reader;

CREATE TABLE "public"."vacancy_closings" (
    "vacancy_id" TEXT COLLATE "C",
    "closing" BIGINT,
    "closed_on" DATE,
    "reopened_on" DATE,
    "reason" TEXT
);
ALTER TABLE "public"."vacancy_closings" ADD CONSTRAINT vacancy_closings_pkey PRIMARY KEY ("vacancy_id", "closing");
COMMENT ON TABLE "public"."vacancy_closings" IS 'One time that a feed showed a posting to have closed.';
COMMENT ON COLUMN "public"."vacancy_closings"."vacancy_id" IS 'The posting.';
COMMENT ON COLUMN "public"."vacancy_closings"."closing" IS 'From 1, for each posting.';
COMMENT ON COLUMN "public"."vacancy_closings"."closed_on" IS 'The day of the removal, or of the read that lacked it.';
COMMENT ON COLUMN "public"."vacancy_closings"."reopened_on" IS 'The day on which it was seen again. Null while it stays closed.';
COMMENT ON COLUMN "public"."vacancy_closings"."reason" IS 'A complete read lacked it, or the feed said so.';
GRANT SELECT ON "public"."vacancy_closings" TO job_assets_reader;

CREATE TABLE "jboard"."categories" (
    "id" TEXT COLLATE "C",
    "name" TEXT,
    "description" TEXT,
    "parent_id" TEXT,
    "sort_order" BIGINT,
    "is_active" BOOLEAN,
    "created_at" TIMESTAMP WITHOUT TIME ZONE,
    "first_seen_on" DATE,
    "last_seen_on" DATE,
    "changed_on" DATE,
    "removed_on" DATE,
    "row_hash" BIGINT,
    "load_id" TEXT COLLATE "C",
    "record_number" BIGINT,
    "updated_at" TIMESTAMP WITHOUT TIME ZONE
);
ALTER TABLE "jboard"."categories" ADD CONSTRAINT categories_pkey PRIMARY KEY ("id");

CREATE INDEX categories_load_id_idx ON "jboard"."categories" ("load_id");
COMMENT ON TABLE "jboard"."categories" IS 'One category of jobs on your Jboard site.';
COMMENT ON COLUMN "jboard"."categories"."id" IS 'Jboard''s id for it.';
COMMENT ON COLUMN "jboard"."categories"."name" IS 'Its name.';
COMMENT ON COLUMN "jboard"."categories"."description" IS 'What belongs in it.';
COMMENT ON COLUMN "jboard"."categories"."parent_id" IS 'The category above it. Null at the top.';
COMMENT ON COLUMN "jboard"."categories"."sort_order" IS 'Its place among its siblings.';
COMMENT ON COLUMN "jboard"."categories"."is_active" IS 'It is switched on.';
COMMENT ON COLUMN "jboard"."categories"."created_at" IS 'When it was made in Jboard.';
COMMENT ON COLUMN "jboard"."categories"."first_seen_on" IS 'The day of the first input that held it.';
COMMENT ON COLUMN "jboard"."categories"."last_seen_on" IS 'The day of the last input that held it.';
COMMENT ON COLUMN "jboard"."categories"."changed_on" IS 'The day on which it was first seen as it is now.';
COMMENT ON COLUMN "jboard"."categories"."removed_on" IS 'The day of the first complete read that lacked it.';
COMMENT ON COLUMN "jboard"."categories"."row_hash" IS 'A hash of its fields, which shows edits whatever `updated_at` says.';
COMMENT ON COLUMN "jboard"."categories"."load_id" IS 'The input that the row came from.';
COMMENT ON COLUMN "jboard"."categories"."record_number" IS 'The row''s number in that input, from 1.';
COMMENT ON COLUMN "jboard"."categories"."updated_at" IS 'When the source last changed the row, if it says.';
GRANT SELECT ON "jboard"."categories" TO job_assets_reader;

CREATE TABLE "jboard"."alert_subscriptions" (
    "id" TEXT COLLATE "C",
    "email" TEXT,
    "query" TEXT,
    "location" TEXT,
    "search_radius" DOUBLE PRECISION,
    "remote_work_only" BOOLEAN,
    "category_id" TEXT,
    "job_type" TEXT,
    "tags" TEXT,
    "is_active" BOOLEAN,
    "created_at" TIMESTAMP WITHOUT TIME ZONE,
    "first_seen_on" DATE,
    "last_seen_on" DATE,
    "changed_on" DATE,
    "removed_on" DATE,
    "row_hash" BIGINT,
    "load_id" TEXT COLLATE "C",
    "record_number" BIGINT,
    "updated_at" TIMESTAMP WITHOUT TIME ZONE
);
ALTER TABLE "jboard"."alert_subscriptions" ADD CONSTRAINT alert_subscriptions_pkey PRIMARY KEY ("id");

CREATE INDEX alert_subscriptions_load_id_idx ON "jboard"."alert_subscriptions" ("load_id");
COMMENT ON TABLE "jboard"."alert_subscriptions" IS 'One person''s standing search on your Jboard site.';
COMMENT ON COLUMN "jboard"."alert_subscriptions"."id" IS 'Jboard''s id for it.';
COMMENT ON COLUMN "jboard"."alert_subscriptions"."email" IS 'Their address, in lower case.';
COMMENT ON COLUMN "jboard"."alert_subscriptions"."query" IS 'The words that they search for.';
COMMENT ON COLUMN "jboard"."alert_subscriptions"."location" IS 'Where they search.';
COMMENT ON COLUMN "jboard"."alert_subscriptions"."search_radius" IS 'How far around it, in the site''s unit.';
COMMENT ON COLUMN "jboard"."alert_subscriptions"."remote_work_only" IS 'They want remote jobs alone.';
COMMENT ON COLUMN "jboard"."alert_subscriptions"."category_id" IS 'The category that they follow.';
COMMENT ON COLUMN "jboard"."alert_subscriptions"."job_type" IS 'The kind of contract that they want.';
COMMENT ON COLUMN "jboard"."alert_subscriptions"."tags" IS 'The tags that they follow, as a JSON array.';
COMMENT ON COLUMN "jboard"."alert_subscriptions"."is_active" IS 'It is switched on.';
COMMENT ON COLUMN "jboard"."alert_subscriptions"."created_at" IS 'When it was made in Jboard.';
COMMENT ON COLUMN "jboard"."alert_subscriptions"."first_seen_on" IS 'The day of the first input that held it.';
COMMENT ON COLUMN "jboard"."alert_subscriptions"."last_seen_on" IS 'The day of the last input that held it.';
COMMENT ON COLUMN "jboard"."alert_subscriptions"."changed_on" IS 'The day on which it was first seen as it is now.';
COMMENT ON COLUMN "jboard"."alert_subscriptions"."removed_on" IS 'The day of the first complete read that lacked it.';
COMMENT ON COLUMN "jboard"."alert_subscriptions"."row_hash" IS 'A hash of its fields, which shows edits whatever `updated_at` says.';
COMMENT ON COLUMN "jboard"."alert_subscriptions"."load_id" IS 'The input that the row came from.';
COMMENT ON COLUMN "jboard"."alert_subscriptions"."record_number" IS 'The row''s number in that input, from 1.';
COMMENT ON COLUMN "jboard"."alert_subscriptions"."updated_at" IS 'When the source last changed the row, if it says.';

CREATE TABLE "public"."price_levels" (
    "year" BIGINT,
    "month" BIGINT,
    "currency_code" TEXT COLLATE "C",
    "units_per_usd" DOUBLE PRECISION,
    "consumer_price_index" DOUBLE PRECISION
);
ALTER TABLE "public"."price_levels" ADD CONSTRAINT price_levels_pkey PRIMARY KEY ("year", "month", "currency_code");
COMMENT ON TABLE "public"."price_levels" IS 'One currency in one month since 2000. It comes with the release, and not from the inputs.';
COMMENT ON COLUMN "public"."price_levels"."year" IS 'The year.';
COMMENT ON COLUMN "public"."price_levels"."month" IS '1 to 12.';
COMMENT ON COLUMN "public"."price_levels"."currency_code" IS 'The ISO 4217 code.';
COMMENT ON COLUMN "public"."price_levels"."units_per_usd" IS 'The month''s mean rate, from the European Central Bank.';
COMMENT ON COLUMN "public"."price_levels"."consumer_price_index" IS 'US consumer prices: CPI-U, from the Bureau of Labor Statistics.';
GRANT SELECT ON "public"."price_levels" TO job_assets_reader;

CREATE TABLE "public"."occupation_wages" (
    "year" BIGINT,
    "area_code" TEXT COLLATE "C",
    "area_name" TEXT,
    "area_type" TEXT,
    "state" TEXT,
    "region" TEXT,
    "naics_code" TEXT COLLATE "C",
    "ownership_code" TEXT COLLATE "C",
    "occupation_code" TEXT COLLATE "C",
    "occupation_title" TEXT,
    "occupation_level" TEXT,
    "employment" BIGINT,
    "mean_yearly_usd" NUMERIC(18, 2),
    "p10_yearly_usd" NUMERIC(18, 2),
    "p25_yearly_usd" NUMERIC(18, 2),
    "median_yearly_usd" NUMERIC(18, 2),
    "p75_yearly_usd" NUMERIC(18, 2),
    "p90_yearly_usd" NUMERIC(18, 2),
    "mean_hourly_usd" NUMERIC(18, 2),
    "p10_hourly_usd" NUMERIC(18, 2),
    "p25_hourly_usd" NUMERIC(18, 2),
    "median_hourly_usd" NUMERIC(18, 2),
    "p75_hourly_usd" NUMERIC(18, 2),
    "p90_hourly_usd" NUMERIC(18, 2),
    "is_capped" BOOLEAN,
    "load_id" TEXT COLLATE "C",
    "record_number" BIGINT
);
ALTER TABLE "public"."occupation_wages" ADD CONSTRAINT occupation_wages_pkey PRIMARY KEY ("year", "area_code", "naics_code", "ownership_code", "occupation_code");

CREATE INDEX occupation_wages_load_id_idx ON "public"."occupation_wages" ("load_id");
COMMENT ON TABLE "public"."occupation_wages" IS 'One occupation in one US area, industry and year, from the Occupational Employment and Wage Statistics (OEWS).';
COMMENT ON COLUMN "public"."occupation_wages"."year" IS 'The year whose May the estimates are for.';
COMMENT ON COLUMN "public"."occupation_wages"."area_code" IS 'The survey''s code for the area, without leading zeros.';
COMMENT ON COLUMN "public"."occupation_wages"."area_name" IS 'Such as U.S., Ohio or Akron, OH.';
COMMENT ON COLUMN "public"."occupation_wages"."area_type" IS 'The kind of area.';
COMMENT ON COLUMN "public"."occupation_wages"."state" IS 'The postal code of the area''s main state, as in `visa_filings.worksite_state`.';
COMMENT ON COLUMN "public"."occupation_wages"."region" IS 'That state''s name, as in `locations.region`.';
COMMENT ON COLUMN "public"."occupation_wages"."naics_code" IS 'The industry. 000000 is all of them.';
COMMENT ON COLUMN "public"."occupation_wages"."ownership_code" IS 'The kind of employer. 1235 is all of them.';
COMMENT ON COLUMN "public"."occupation_wages"."occupation_code" IS 'The SOC code of that year. From 2021 on, a detailed one is as in `vacancy_occupations`.';
COMMENT ON COLUMN "public"."occupation_wages"."occupation_title" IS 'The occupation''s name.';
COMMENT ON COLUMN "public"."occupation_wages"."occupation_level" IS 'total, major, minor, broad or detailed. Each sums up the next.';
COMMENT ON COLUMN "public"."occupation_wages"."employment" IS 'The estimated number of jobs.';
COMMENT ON COLUMN "public"."occupation_wages"."mean_yearly_usd" IS 'The mean of yearly wages.';
COMMENT ON COLUMN "public"."occupation_wages"."p10_yearly_usd" IS 'The percentile 10 of yearly wages.';
COMMENT ON COLUMN "public"."occupation_wages"."p25_yearly_usd" IS 'The percentile 25 of yearly wages.';
COMMENT ON COLUMN "public"."occupation_wages"."median_yearly_usd" IS 'The median of yearly wages.';
COMMENT ON COLUMN "public"."occupation_wages"."p75_yearly_usd" IS 'The percentile 75 of yearly wages.';
COMMENT ON COLUMN "public"."occupation_wages"."p90_yearly_usd" IS 'The percentile 90 of yearly wages.';
COMMENT ON COLUMN "public"."occupation_wages"."mean_hourly_usd" IS 'The mean of hourly wages.';
COMMENT ON COLUMN "public"."occupation_wages"."p10_hourly_usd" IS 'The percentile 10 of hourly wages.';
COMMENT ON COLUMN "public"."occupation_wages"."p25_hourly_usd" IS 'The percentile 25 of hourly wages.';
COMMENT ON COLUMN "public"."occupation_wages"."median_hourly_usd" IS 'The median of hourly wages.';
COMMENT ON COLUMN "public"."occupation_wages"."p75_hourly_usd" IS 'The percentile 75 of hourly wages.';
COMMENT ON COLUMN "public"."occupation_wages"."p90_hourly_usd" IS 'The percentile 90 of hourly wages.';
COMMENT ON COLUMN "public"."occupation_wages"."is_capped" IS 'The highest figures are null because they are above the survey''s limit.';
COMMENT ON COLUMN "public"."occupation_wages"."load_id" IS 'The input that the row came from.';
COMMENT ON COLUMN "public"."occupation_wages"."record_number" IS 'The row''s number in that input, from 1.';
GRANT SELECT ON "public"."occupation_wages" TO job_assets_reader;

CREATE TABLE "public"."job_vacancies" (
    "id" TEXT COLLATE "C",
    "provider_id" TEXT COLLATE "C",
    "remote_id_on_provider" TEXT,
    "remote_url" TEXT,
    "title" TEXT,
    "description" TEXT,
    "has_whole_text" BOOLEAN,
    "has_skill_list" BOOLEAN,
    "company_id" TEXT COLLATE "C",
    "company_name" TEXT,
    "sector" TEXT,
    "location" TEXT,
    "country_code" TEXT,
    "workplace" TEXT,
    "remote_countries" TEXT,
    "remote_regions" TEXT,
    "employment_type" TEXT,
    "seniority" TEXT,
    "category" TEXT,
    "positions" BIGINT,
    "tags" TEXT,
    "preferred_tags" TEXT,
    "salary" NUMERIC(18, 2),
    "salary_max" NUMERIC(18, 2),
    "currency_code" TEXT,
    "salary_frequency" TEXT,
    "salary_yearly_usd" NUMERIC(18, 2),
    "salary_is_estimate" BOOLEAN,
    "salary_origin" TEXT,
    "salary_text" TEXT,
    "visa_sponsorship" TEXT,
    "visa_evidence" TEXT,
    "requires_right_to_work" BOOLEAN,
    "right_to_work_evidence" TEXT,
    "has_relocation_package" BOOLEAN,
    "min_years_experience" BIGINT,
    "experience_evidence" TEXT,
    "min_degree" TEXT,
    "degree_evidence" TEXT,
    "languages" TEXT,
    "languages_evidence" TEXT,
    "security_clearance" BOOLEAN,
    "clearance_evidence" TEXT,
    "published_at" TIMESTAMP WITHOUT TIME ZONE,
    "published_on" DATE,
    "published_text" TEXT,
    "expires_at" TIMESTAMP WITHOUT TIME ZONE,
    "first_seen_on" DATE,
    "last_seen_on" DATE,
    "closed_on" DATE,
    "open_until" DATE,
    "source" TEXT,
    "board" TEXT,
    "requisition_id" TEXT,
    "load_id" TEXT COLLATE "C",
    "record_number" BIGINT
);
ALTER TABLE "public"."job_vacancies" ADD CONSTRAINT job_vacancies_pkey PRIMARY KEY ("id");

CREATE INDEX job_vacancies_provider_id_idx ON "public"."job_vacancies" ("provider_id");

CREATE INDEX job_vacancies_company_id_idx ON "public"."job_vacancies" ("company_id");

CREATE INDEX job_vacancies_published_on_idx ON "public"."job_vacancies" ("published_on");

CREATE INDEX job_vacancies_first_seen_on_idx ON "public"."job_vacancies" ("first_seen_on");

CREATE INDEX job_vacancies_last_seen_on_idx ON "public"."job_vacancies" ("last_seen_on");

CREATE INDEX job_vacancies_closed_on_idx ON "public"."job_vacancies" ("closed_on");

CREATE INDEX job_vacancies_load_id_idx ON "public"."job_vacancies" ("load_id");
COMMENT ON TABLE "public"."job_vacancies" IS 'One posting on one provider, in its newest version.';
COMMENT ON COLUMN "public"."job_vacancies"."id" IS 'The provider and its id for the posting, else a hash of its fields.';
COMMENT ON COLUMN "public"."job_vacancies"."provider_id" IS 'Where it was published.';
COMMENT ON COLUMN "public"."job_vacancies"."remote_id_on_provider" IS 'The provider''s own id for it.';
COMMENT ON COLUMN "public"."job_vacancies"."remote_url" IS 'Its page.';
COMMENT ON COLUMN "public"."job_vacancies"."title" IS 'The job title.';
COMMENT ON COLUMN "public"."job_vacancies"."description" IS 'Plain text that keeps paragraphs and lists.';
COMMENT ON COLUMN "public"."job_vacancies"."has_whole_text" IS 'It has more than a snippet of text.';
COMMENT ON COLUMN "public"."job_vacancies"."has_skill_list" IS 'Its source lists its skills.';
COMMENT ON COLUMN "public"."job_vacancies"."company_id" IS 'The employer.';
COMMENT ON COLUMN "public"."job_vacancies"."company_name" IS 'The employer''s name as this row spells it.';
COMMENT ON COLUMN "public"."job_vacancies"."sector" IS 'The employer''s sector, in the source''s words.';
COMMENT ON COLUMN "public"."job_vacancies"."location" IS 'The place in the source''s words. `vacancy_locations` has it resolved.';
COMMENT ON COLUMN "public"."job_vacancies"."country_code" IS 'The ISO 3166 code of the first place''s country.';
COMMENT ON COLUMN "public"."job_vacancies"."workplace" IS 'Where the work is done.';
COMMENT ON COLUMN "public"."job_vacancies"."remote_countries" IS 'The countries that a remote job is open to, separated by commas.';
COMMENT ON COLUMN "public"."job_vacancies"."remote_regions" IS '`Worldwide`, or the regions such as `Europe` that a remote job is open to, separated by commas. A region''s countries are in `remote_countries` too.';
COMMENT ON COLUMN "public"."job_vacancies"."employment_type" IS 'The kind of contract.';
COMMENT ON COLUMN "public"."job_vacancies"."seniority" IS 'The level, from the title or the source.';
COMMENT ON COLUMN "public"."job_vacancies"."category" IS 'The occupation, department or job function, in the source''s words.';
COMMENT ON COLUMN "public"."job_vacancies"."positions" IS 'How many people are sought.';
COMMENT ON COLUMN "public"."job_vacancies"."tags" IS 'Skills, in lower case and separated by commas.';
COMMENT ON COLUMN "public"."job_vacancies"."preferred_tags" IS 'Those of `tags` that the job prefers and does not require.';
COMMENT ON COLUMN "public"."job_vacancies"."salary" IS 'The pay, or the low end of its range.';
COMMENT ON COLUMN "public"."job_vacancies"."salary_max" IS 'The high end of the range.';
COMMENT ON COLUMN "public"."job_vacancies"."currency_code" IS 'The ISO 4217 code of the pay''s currency.';
COMMENT ON COLUMN "public"."job_vacancies"."salary_frequency" IS 'The period that the pay is for.';
COMMENT ON COLUMN "public"."job_vacancies"."salary_yearly_usd" IS 'The middle of the range for a year, at the posting''s exchange rate.';
COMMENT ON COLUMN "public"."job_vacancies"."salary_is_estimate" IS 'The pay is the site''s estimate, not the employer''s offer.';
COMMENT ON COLUMN "public"."job_vacancies"."salary_origin" IS 'Where the pay was found.';
COMMENT ON COLUMN "public"."job_vacancies"."salary_text" IS 'The pay in the source''s words.';
COMMENT ON COLUMN "public"."job_vacancies"."visa_sponsorship" IS 'What the posting says of sponsoring a visa.';
COMMENT ON COLUMN "public"."job_vacancies"."visa_evidence" IS 'The sentence or flag that says so.';
COMMENT ON COLUMN "public"."job_vacancies"."requires_right_to_work" IS 'The applicant must already be allowed to work there.';
COMMENT ON COLUMN "public"."job_vacancies"."right_to_work_evidence" IS 'The sentence that says so.';
COMMENT ON COLUMN "public"."job_vacancies"."has_relocation_package" IS 'It offers help with moving, which is not sponsorship.';
COMMENT ON COLUMN "public"."job_vacancies"."min_years_experience" IS 'The least years of experience that it requires.';
COMMENT ON COLUMN "public"."job_vacancies"."experience_evidence" IS 'The sentence that says so.';
COMMENT ON COLUMN "public"."job_vacancies"."min_degree" IS 'The least degree that it requires, even where experience may replace it.';
COMMENT ON COLUMN "public"."job_vacancies"."degree_evidence" IS 'The sentence that says so.';
COMMENT ON COLUMN "public"."job_vacancies"."languages" IS 'The ISO 639-1 codes of the languages that it requires, separated by commas.';
COMMENT ON COLUMN "public"."job_vacancies"."languages_evidence" IS 'The sentences that say so.';
COMMENT ON COLUMN "public"."job_vacancies"."security_clearance" IS 'It requires a security clearance, or the ability to get one.';
COMMENT ON COLUMN "public"."job_vacancies"."clearance_evidence" IS 'The sentence that says so.';
COMMENT ON COLUMN "public"."job_vacancies"."published_at" IS 'When it was published.';
COMMENT ON COLUMN "public"."job_vacancies"."published_on" IS 'The day of `published_at`.';
COMMENT ON COLUMN "public"."job_vacancies"."published_text" IS 'The source''s words, where they give no date (`7 hours ago`).';
COMMENT ON COLUMN "public"."job_vacancies"."expires_at" IS 'The deadline for applications.';
COMMENT ON COLUMN "public"."job_vacancies"."first_seen_on" IS 'The day of the first input that held it.';
COMMENT ON COLUMN "public"."job_vacancies"."last_seen_on" IS 'The day of the last input that held it.';
COMMENT ON COLUMN "public"."job_vacancies"."closed_on" IS 'The day on which it was removed or found missing.';
COMMENT ON COLUMN "public"."job_vacancies"."open_until" IS 'The last day on which it counts as open, unless it closes or is seen again.';
COMMENT ON COLUMN "public"."job_vacancies"."source" IS 'The source that read it.';
COMMENT ON COLUMN "public"."job_vacancies"."board" IS 'The employer''s own board that it is on.';
COMMENT ON COLUMN "public"."job_vacancies"."requisition_id" IS 'That board''s id for the job behind the posting.';
COMMENT ON COLUMN "public"."job_vacancies"."load_id" IS 'The input that the row came from.';
COMMENT ON COLUMN "public"."job_vacancies"."record_number" IS 'The row''s number in that input, from 1.';
GRANT SELECT ON "public"."job_vacancies" TO job_assets_reader;

CREATE TABLE "public"."register_totals" (
    "register" TEXT COLLATE "C",
    "country_code" TEXT,
    "company_id" TEXT COLLATE "C",
    "year" BIGINT,
    "approvals" BIGINT,
    "denials" BIGINT,
    "is_licensed" BOOLEAN,
    "has_left" BOOLEAN,
    "routes" TEXT
);
ALTER TABLE "public"."register_totals" ADD CONSTRAINT register_totals_pkey PRIMARY KEY ("register", "company_id", "year");

CREATE INDEX register_totals_company_id_idx ON "public"."register_totals" ("company_id");
COMMENT ON TABLE "public"."register_totals" IS 'One legal entity in one register and year. Where exports overlap, the one with most for that entity counts.';
COMMENT ON COLUMN "public"."register_totals"."register" IS 'The register, named as its source is.';
COMMENT ON COLUMN "public"."register_totals"."country_code" IS 'The ISO 3166 code of the government''s country.';
COMMENT ON COLUMN "public"."register_totals"."company_id" IS 'The employer.';
COMMENT ON COLUMN "public"."register_totals"."year" IS 'The year in the row (fiscal in the US) or in the table''s title, else the one that the input is filed under.';
COMMENT ON COLUMN "public"."register_totals"."approvals" IS 'Approved H-1B petitions (US) or LMIA positions (Canada).';
COMMENT ON COLUMN "public"."register_totals"."denials" IS 'Denied H-1B petitions (US) or LMIA positions (Canada).';
COMMENT ON COLUMN "public"."register_totals"."is_licensed" IS 'Listed as a sponsor of skilled workers (UK, Netherlands), and still is.';
COMMENT ON COLUMN "public"."register_totals"."has_left" IS 'The newest whole copy of the UK or Dutch register no longer lists it.';
COMMENT ON COLUMN "public"."register_totals"."routes" IS 'Its UK routes or Canadian streams, separated by semicolons.';
GRANT SELECT ON "public"."register_totals" TO job_assets_reader;

CREATE TABLE "public"."developer_tags" (
    "survey_year" BIGINT,
    "person_id" BIGINT,
    "tag" TEXT COLLATE "C"
);
ALTER TABLE "public"."developer_tags" ADD CONSTRAINT developer_tags_pkey PRIMARY KEY ("survey_year", "person_id", "tag");

CREATE INDEX developer_tags_tag_idx ON "public"."developer_tags" ("tag");
COMMENT ON TABLE "public"."developer_tags" IS 'One technology that one respondent has worked with.';
COMMENT ON COLUMN "public"."developer_tags"."survey_year" IS 'The year of the survey.';
COMMENT ON COLUMN "public"."developer_tags"."person_id" IS 'The answer''s number within that year.';
COMMENT ON COLUMN "public"."developer_tags"."tag" IS 'The skill.';
GRANT SELECT ON "public"."developer_tags" TO job_assets_reader;

CREATE TABLE "public"."developer_roles" (
    "survey_year" BIGINT,
    "person_id" BIGINT,
    "role" TEXT COLLATE "C"
);
ALTER TABLE "public"."developer_roles" ADD CONSTRAINT developer_roles_pkey PRIMARY KEY ("survey_year", "person_id", "role");
COMMENT ON TABLE "public"."developer_roles" IS 'One role of one respondent.';
COMMENT ON COLUMN "public"."developer_roles"."survey_year" IS 'The year of the survey.';
COMMENT ON COLUMN "public"."developer_roles"."person_id" IS 'The answer''s number within that year.';
COMMENT ON COLUMN "public"."developer_roles"."role" IS 'The role, in the terms that answers and titles share.';
GRANT SELECT ON "public"."developer_roles" TO job_assets_reader;

CREATE TABLE "hiring"."dim_candidates" (
    "candidate_id" BIGINT,
    "first_name" TEXT,
    "last_name" TEXT,
    "email" TEXT
);
ALTER TABLE "hiring"."dim_candidates" ADD CONSTRAINT dim_candidates_pkey PRIMARY KEY ("candidate_id");
COMMENT ON TABLE "hiring"."dim_candidates" IS 'One candidate: a first name, last name and e-mail address together.';
COMMENT ON COLUMN "hiring"."dim_candidates"."candidate_id" IS 'A hash of the three.';
COMMENT ON COLUMN "hiring"."dim_candidates"."first_name" IS 'The candidate''s first name.';
COMMENT ON COLUMN "hiring"."dim_candidates"."last_name" IS 'The candidate''s last name.';
COMMENT ON COLUMN "hiring"."dim_candidates"."email" IS 'The candidate''s address, in lower case.';

CREATE TABLE "hiring"."dim_jobs" (
    "job_id" BIGINT,
    "technology" TEXT,
    "seniority" TEXT
);
ALTER TABLE "hiring"."dim_jobs" ADD CONSTRAINT dim_jobs_pkey PRIMARY KEY ("job_id");
COMMENT ON TABLE "hiring"."dim_jobs" IS 'One technology at one seniority.';
COMMENT ON COLUMN "hiring"."dim_jobs"."job_id" IS 'A hash of the two.';
COMMENT ON COLUMN "hiring"."dim_jobs"."technology" IS 'The field applied for.';
COMMENT ON COLUMN "hiring"."dim_jobs"."seniority" IS 'The level applied for.';

CREATE TABLE "hiring"."dim_locations" (
    "location_id" BIGINT,
    "country" TEXT,
    "country_code" TEXT
);
ALTER TABLE "hiring"."dim_locations" ADD CONSTRAINT dim_locations_pkey PRIMARY KEY ("location_id");
COMMENT ON TABLE "hiring"."dim_locations" IS 'One country.';
COMMENT ON COLUMN "hiring"."dim_locations"."location_id" IS 'A hash of its name.';
COMMENT ON COLUMN "hiring"."dim_locations"."country" IS 'The country, in the file''s words.';
COMMENT ON COLUMN "hiring"."dim_locations"."country_code" IS 'The ISO 3166 code of the country.';

CREATE TABLE "hiring"."dim_times" (
    "date_id" BIGINT,
    "date" DATE,
    "year" BIGINT,
    "quarter" BIGINT,
    "month" BIGINT,
    "day" BIGINT,
    "weekday" BIGINT
);
ALTER TABLE "hiring"."dim_times" ADD CONSTRAINT dim_times_pkey PRIMARY KEY ("date_id");
COMMENT ON TABLE "hiring"."dim_times" IS 'One day with applications.';
COMMENT ON COLUMN "hiring"."dim_times"."date_id" IS 'As 20210226.';
COMMENT ON COLUMN "hiring"."dim_times"."date" IS 'The day.';
COMMENT ON COLUMN "hiring"."dim_times"."year" IS 'Its year.';
COMMENT ON COLUMN "hiring"."dim_times"."quarter" IS '1 to 4.';
COMMENT ON COLUMN "hiring"."dim_times"."month" IS '1 to 12.';
COMMENT ON COLUMN "hiring"."dim_times"."day" IS 'The day of the month.';
COMMENT ON COLUMN "hiring"."dim_times"."weekday" IS '1 for Monday to 7 for Sunday.';

CREATE OR REPLACE VIEW "analytics"."job_sector" AS
SELECT
  CAST("job_title" AS TEXT) COLLATE "default" AS "job_title",
  CAST("sector" AS TEXT) COLLATE "default" AS "sector"
FROM (
SELECT DISTINCT
  "job_vacancies"."title" AS "job_title",
  "job_vacancies"."sector" AS "sector"
FROM (
  SELECT
    "title" COLLATE "C" AS "title",
    "sector" COLLATE "C" AS "sector"
  FROM "public"."job_vacancies"
) AS "job_vacancies"
WHERE
  NOT "job_vacancies"."sector" IS NULL
) AS "job_sector";
COMMENT ON VIEW "analytics"."job_sector" IS 'One title in one sector.';
COMMENT ON COLUMN "analytics"."job_sector"."job_title" IS 'The job title.';
COMMENT ON COLUMN "analytics"."job_sector"."sector" IS 'The sector.';
GRANT USAGE ON SCHEMA "analytics" TO job_assets_reader;
GRANT SELECT ON "analytics"."job_sector" TO job_assets_reader;

CREATE TABLE "public"."companies" (
    "id" TEXT COLLATE "C",
    "name" TEXT,
    "remote_url" TEXT,
    "size" TEXT,
    "sector" TEXT,
    "rating" DOUBLE PRECISION
);
ALTER TABLE "public"."companies" ADD CONSTRAINT companies_pkey PRIMARY KEY ("id");
COMMENT ON TABLE "public"."companies" IS 'One employer, across boards, filings and registers.';
COMMENT ON COLUMN "public"."companies"."id" IS 'A slug of the name without its legal form.';
COMMENT ON COLUMN "public"."companies"."name" IS 'The commonest spelling in its own postings, else in filings.';
COMMENT ON COLUMN "public"."companies"."remote_url" IS 'The employer''s site.';
COMMENT ON COLUMN "public"."companies"."size" IS 'The number of employees, in the words of the latest source that gave it.';
COMMENT ON COLUMN "public"."companies"."sector" IS 'The sector, in the words of the latest source that gave it.';
COMMENT ON COLUMN "public"."companies"."rating" IS 'The latest rating out of 5.';
GRANT SELECT ON "public"."companies" TO job_assets_reader;

CREATE TABLE "public"."tags" (
    "tag" TEXT COLLATE "C",
    "name" TEXT,
    "category" TEXT
);
ALTER TABLE "public"."tags" ADD CONSTRAINT tags_pkey PRIMARY KEY ("tag");
COMMENT ON TABLE "public"."tags" IS 'One skill.';
COMMENT ON COLUMN "public"."tags"."tag" IS 'The skill''s canonical name, in lower case.';
COMMENT ON COLUMN "public"."tags"."name" IS 'How it is usually written.';
COMMENT ON COLUMN "public"."tags"."category" IS 'The kind of skill. Null for a source''s own tag that the vocabulary lacks.';
GRANT SELECT ON "public"."tags" TO job_assets_reader;

CREATE TABLE "public"."locations" (
    "id" BIGINT,
    "city" TEXT,
    "region" TEXT,
    "country_code" TEXT,
    "latitude" DOUBLE PRECISION,
    "longitude" DOUBLE PRECISION
);
ALTER TABLE "public"."locations" ADD CONSTRAINT locations_pkey PRIMARY KEY ("id");
COMMENT ON TABLE "public"."locations" IS 'One city, or one region or country where no more is known.';
COMMENT ON COLUMN "public"."locations"."id" IS 'A hash of the place.';
COMMENT ON COLUMN "public"."locations"."city" IS 'The city''s main name in GeoNames.';
COMMENT ON COLUMN "public"."locations"."region" IS 'The state, province or county.';
COMMENT ON COLUMN "public"."locations"."country_code" IS 'The ISO 3166 code of the country.';
COMMENT ON COLUMN "public"."locations"."latitude" IS 'Degrees north.';
COMMENT ON COLUMN "public"."locations"."longitude" IS 'Degrees east.';
GRANT SELECT ON "public"."locations" TO job_assets_reader;

CREATE TABLE "public"."providers" (
    "id" TEXT COLLATE "C",
    "name" TEXT,
    "url" TEXT,
    "attribution" TEXT,
    "may_republish" BOOLEAN
);
ALTER TABLE "public"."providers" ADD CONSTRAINT providers_pkey PRIMARY KEY ("id");
COMMENT ON TABLE "public"."providers" IS 'One site or service that postings were published on.';
COMMENT ON COLUMN "public"."providers"."id" IS 'The provider''s short name.';
COMMENT ON COLUMN "public"."providers"."name" IS 'Its own name.';
COMMENT ON COLUMN "public"."providers"."url" IS 'Its site.';
COMMENT ON COLUMN "public"."providers"."attribution" IS 'The credit that its terms ask for.';
COMMENT ON COLUMN "public"."providers"."may_republish" IS 'False where its terms forbid passing postings on to another service.';
GRANT SELECT ON "public"."providers" TO job_assets_reader;

CREATE TABLE "public"."dates" (
    "date" DATE,
    "year" BIGINT,
    "quarter" BIGINT,
    "month" BIGINT,
    "day" BIGINT,
    "weekday" BIGINT
);
ALTER TABLE "public"."dates" ADD CONSTRAINT dates_pkey PRIMARY KEY ("date");
COMMENT ON TABLE "public"."dates" IS 'One day on which a posting was published, first or last seen, or closed.';
COMMENT ON COLUMN "public"."dates"."date" IS 'The day.';
COMMENT ON COLUMN "public"."dates"."year" IS 'Its year.';
COMMENT ON COLUMN "public"."dates"."quarter" IS '1 to 4.';
COMMENT ON COLUMN "public"."dates"."month" IS '1 to 12.';
COMMENT ON COLUMN "public"."dates"."day" IS 'The day of the month.';
COMMENT ON COLUMN "public"."dates"."weekday" IS '1 for Monday to 7 for Sunday.';
GRANT SELECT ON "public"."dates" TO job_assets_reader;

CREATE TABLE "public"."occupations" (
    "code" TEXT COLLATE "C",
    "title" TEXT,
    "major_group" TEXT
);
ALTER TABLE "public"."occupations" ADD CONSTRAINT occupations_pkey PRIMARY KEY ("code");
COMMENT ON TABLE "public"."occupations" IS 'One code of the US Standard Occupational Classification (SOC), built in or found in a filing.';
COMMENT ON COLUMN "public"."occupations"."code" IS 'Such as 15-1252.';
COMMENT ON COLUMN "public"."occupations"."title" IS 'The official title of a built-in code, else the commonest spelling in filings.';
COMMENT ON COLUMN "public"."occupations"."major_group" IS 'The first two digits.';
GRANT SELECT ON "public"."occupations" TO job_assets_reader;

CREATE TABLE "public"."vacancy_occupations" (
    "vacancy_id" TEXT COLLATE "C",
    "occupation_code" TEXT COLLATE "C",
    "confidence" DOUBLE PRECISION,
    "evidence" TEXT
);
ALTER TABLE "public"."vacancy_occupations" ADD CONSTRAINT vacancy_occupations_pkey PRIMARY KEY ("vacancy_id");

CREATE INDEX vacancy_occupations_occupation_code_idx ON "public"."vacancy_occupations" ("occupation_code");
COMMENT ON TABLE "public"."vacancy_occupations" IS 'One posting whose title, or its source''s own code, gives an occupation.';
COMMENT ON COLUMN "public"."vacancy_occupations"."vacancy_id" IS 'The posting.';
COMMENT ON COLUMN "public"."vacancy_occupations"."occupation_code" IS 'The occupation in the 2018 SOC.';
COMMENT ON COLUMN "public"."vacancy_occupations"."confidence" IS 'The model''s probability for the code, or 1 where it is given or listed.';
COMMENT ON COLUMN "public"."vacancy_occupations"."evidence" IS 'What the title was read as, or the code or rule that decided.';
GRANT SELECT ON "public"."vacancy_occupations" TO job_assets_reader;

CREATE TABLE "public"."vacancy_locations" (
    "vacancy_id" TEXT COLLATE "C",
    "location_id" BIGINT
);
ALTER TABLE "public"."vacancy_locations" ADD CONSTRAINT vacancy_locations_pkey PRIMARY KEY ("vacancy_id", "location_id");

CREATE INDEX vacancy_locations_location_id_idx ON "public"."vacancy_locations" ("location_id");
COMMENT ON TABLE "public"."vacancy_locations" IS 'One place of one posting.';
COMMENT ON COLUMN "public"."vacancy_locations"."vacancy_id" IS 'The posting.';
COMMENT ON COLUMN "public"."vacancy_locations"."location_id" IS 'The place.';
GRANT SELECT ON "public"."vacancy_locations" TO job_assets_reader;

CREATE TABLE "public"."vacancy_tags" (
    "vacancy_id" TEXT COLLATE "C",
    "tag" TEXT COLLATE "C",
    "requirement" TEXT
);
ALTER TABLE "public"."vacancy_tags" ADD CONSTRAINT vacancy_tags_pkey PRIMARY KEY ("vacancy_id", "tag");

CREATE INDEX vacancy_tags_tag_idx ON "public"."vacancy_tags" ("tag");
COMMENT ON TABLE "public"."vacancy_tags" IS 'One skill of one posting.';
COMMENT ON COLUMN "public"."vacancy_tags"."vacancy_id" IS 'The posting.';
COMMENT ON COLUMN "public"."vacancy_tags"."tag" IS 'The skill.';
COMMENT ON COLUMN "public"."vacancy_tags"."requirement" IS 'How much it is needed.';
GRANT SELECT ON "public"."vacancy_tags" TO job_assets_reader;

CREATE TABLE "public"."vacancy_openings" (
    "vacancy_id" TEXT COLLATE "C",
    "opening_id" TEXT,
    "is_primary" BOOLEAN,
    "is_primary_for_pay" BOOLEAN
);
ALTER TABLE "public"."vacancy_openings" ADD CONSTRAINT vacancy_openings_pkey PRIMARY KEY ("vacancy_id");
COMMENT ON TABLE "public"."vacancy_openings" IS 'One posting, and the opening that it shares with its cross-posts and reposts.';
COMMENT ON COLUMN "public"."vacancy_openings"."vacancy_id" IS 'The posting.';
COMMENT ON COLUMN "public"."vacancy_openings"."opening_id" IS 'The id of the opening''s earliest posting.';
COMMENT ON COLUMN "public"."vacancy_openings"."is_primary" IS 'True for the one posting that stands for the opening in reports.';
COMMENT ON COLUMN "public"."vacancy_openings"."is_primary_for_pay" IS 'True for the one posting whose pay stands for the opening''s.';
GRANT SELECT ON "public"."vacancy_openings" TO job_assets_reader;

CREATE TABLE "public"."origins" (
    "load_id" TEXT COLLATE "C",
    "provider_id" TEXT COLLATE "C",
    "board" TEXT COLLATE "C",
    "origin" BIGINT,
    "is_watched" BOOLEAN,
    "has_closings" BOOLEAN,
    "first_day" DATE,
    "last_day" DATE
);
ALTER TABLE "public"."origins" ADD CONSTRAINT origins_pkey PRIMARY KEY ("load_id", "provider_id", "board");
COMMENT ON TABLE "public"."origins" IS 'The postings of one input, provider and board, and the days that their origin covers.';
COMMENT ON COLUMN "public"."origins"."load_id" IS 'The input.';
COMMENT ON COLUMN "public"."origins"."provider_id" IS 'The provider.';
COMMENT ON COLUMN "public"."origins"."board" IS 'The employer''s own board, or empty.';
COMMENT ON COLUMN "public"."origins"."origin" IS 'A hash that the reads of one board share, as do files that follow each other.';
COMMENT ON COLUMN "public"."origins"."is_watched" IS 'It lists what is open, so a job that is gone from a later read has closed.';
COMMENT ON COLUMN "public"."origins"."has_closings" IS 'Most of the origin''s postings have a day of closing.';
COMMENT ON COLUMN "public"."origins"."first_day" IS 'The first day of which the origin shows more than the jobs that survived.';
COMMENT ON COLUMN "public"."origins"."last_day" IS 'The last day that it covers.';
GRANT SELECT ON "public"."origins" TO job_assets_reader;

CREATE TABLE "public"."employer_matches" (
    "company_id" TEXT COLLATE "C",
    "legal_company_id" TEXT COLLATE "C",
    "score" DOUBLE PRECISION,
    "evidence" TEXT,
    "is_doubtful" BOOLEAN
);
ALTER TABLE "public"."employer_matches" ADD CONSTRAINT employer_matches_pkey PRIMARY KEY ("company_id", "legal_company_id");

CREATE INDEX employer_matches_legal_company_id_idx ON "public"."employer_matches" ("legal_company_id");
COMMENT ON TABLE "public"."employer_matches" IS 'One company with postings and one legal entity that is or may be the same employer.';
COMMENT ON COLUMN "public"."employer_matches"."company_id" IS 'The employer.';
COMMENT ON COLUMN "public"."employer_matches"."legal_company_id" IS 'The employer in the filings or registers.';
COMMENT ON COLUMN "public"."employer_matches"."score" IS 'Ranks kinds of evidence, up to 1. It is not a probability.';
COMMENT ON COLUMN "public"."employer_matches"."evidence" IS 'Why the two are taken for one employer.';
COMMENT ON COLUMN "public"."employer_matches"."is_doubtful" IS 'The evidence is too weak for the entity''s record to count.';
GRANT SELECT ON "public"."employer_matches" TO job_assets_reader;

CREATE TABLE "public"."vacancy_roles" (
    "vacancy_id" TEXT COLLATE "C",
    "role" TEXT COLLATE "C"
);
ALTER TABLE "public"."vacancy_roles" ADD CONSTRAINT vacancy_roles_pkey PRIMARY KEY ("vacancy_id", "role");
COMMENT ON TABLE "public"."vacancy_roles" IS 'One of the survey''s roles that one posting''s title names.';
COMMENT ON COLUMN "public"."vacancy_roles"."vacancy_id" IS 'The posting.';
COMMENT ON COLUMN "public"."vacancy_roles"."role" IS 'The role, in the terms that answers and titles share.';
GRANT SELECT ON "public"."vacancy_roles" TO job_assets_reader;

CREATE OR REPLACE VIEW "analytics"."jobs" AS
SELECT
  CAST("job_title" AS TEXT) COLLATE "default" AS "job_title",
  CAST("job_description" AS TEXT) COLLATE "default" AS "job_description",
  CAST("company" AS TEXT) COLLATE "default" AS "company",
  CAST("location" AS TEXT) COLLATE "default" AS "location",
  CAST("source" AS TEXT) COLLATE "default" AS "source",
  CAST("source_fetch_date" AS DATE) AS "source_fetch_date"
FROM (
SELECT
  "v"."title" AS "job_title",
  "v"."description" AS "job_description",
  "c"."name" AS "company",
  "v"."location" AS "location",
  "v"."provider_id" AS "source",
  "v"."last_seen_on" AS "source_fetch_date"
FROM (
  SELECT
    "provider_id" COLLATE "C" AS "provider_id",
    "title" COLLATE "C" AS "title",
    "description" COLLATE "C" AS "description",
    "company_id" COLLATE "C" AS "company_id",
    "location" COLLATE "C" AS "location",
    "last_seen_on"
  FROM "public"."job_vacancies"
) AS "v"
LEFT JOIN (
  SELECT
    "id" COLLATE "C" AS "id",
    "name" COLLATE "C" AS "name"
  FROM "public"."companies"
) AS "c"
  ON "c"."id" = "v"."company_id"
) AS "jobs";
COMMENT ON VIEW "analytics"."jobs" IS 'One posting.';
COMMENT ON COLUMN "analytics"."jobs"."job_title" IS 'The job title.';
COMMENT ON COLUMN "analytics"."jobs"."job_description" IS 'The posting''s text.';
COMMENT ON COLUMN "analytics"."jobs"."company" IS 'The employer, in one spelling.';
COMMENT ON COLUMN "analytics"."jobs"."location" IS 'The place in the source''s words.';
COMMENT ON COLUMN "analytics"."jobs"."source" IS 'The provider.';
COMMENT ON COLUMN "analytics"."jobs"."source_fetch_date" IS 'The file''s `date_data_created`, else the day it was observed.';
GRANT SELECT ON "analytics"."jobs" TO job_assets_reader;

CREATE OR REPLACE VIEW "analytics"."job_rating" AS
SELECT
  CAST("job_title" AS TEXT) COLLATE "default" AS "job_title",
  CAST("company" AS TEXT) COLLATE "default" AS "company",
  CAST("rating" AS DOUBLE PRECISION) AS "rating",
  CAST("max_rating" AS DOUBLE PRECISION) AS "max_rating"
FROM (
SELECT DISTINCT
  "v"."title" AS "job_title",
  "c"."name" AS "company",
  "c"."rating" AS "rating",
  CAST(5 AS DOUBLE PRECISION) AS "max_rating"
FROM (
  SELECT
    "title" COLLATE "C" AS "title",
    "company_id" COLLATE "C" AS "company_id"
  FROM "public"."job_vacancies"
) AS "v"
JOIN (
  SELECT
    "id" COLLATE "C" AS "id",
    "name" COLLATE "C" AS "name",
    "rating"
  FROM "public"."companies"
) AS "c"
  ON "c"."id" = "v"."company_id"
WHERE
  NOT "c"."rating" IS NULL
) AS "job_rating";
COMMENT ON VIEW "analytics"."job_rating" IS 'One title at one rated company.';
COMMENT ON COLUMN "analytics"."job_rating"."job_title" IS 'The job title.';
COMMENT ON COLUMN "analytics"."job_rating"."company" IS 'The employer, in one spelling.';
COMMENT ON COLUMN "analytics"."job_rating"."rating" IS 'The company''s rating.';
COMMENT ON COLUMN "analytics"."job_rating"."max_rating" IS 'The top of the scale.';
GRANT SELECT ON "analytics"."job_rating" TO job_assets_reader;

CREATE OR REPLACE VIEW "analytics"."job_salary" AS
SELECT
  CAST("job_title" AS TEXT) COLLATE "default" AS "job_title",
  CAST("company" AS TEXT) COLLATE "default" AS "company",
  CAST("estimated_salary" AS NUMERIC(18, 2)) AS "estimated_salary"
FROM (
SELECT DISTINCT
  "v"."title" AS "job_title",
  "c"."name" AS "company",
  "v"."salary_yearly_usd" AS "estimated_salary"
FROM (
  SELECT
    "title" COLLATE "C" AS "title",
    "company_id" COLLATE "C" AS "company_id",
    "salary_yearly_usd"
  FROM "public"."job_vacancies"
) AS "v"
LEFT JOIN (
  SELECT
    "id" COLLATE "C" AS "id",
    "name" COLLATE "C" AS "name"
  FROM "public"."companies"
) AS "c"
  ON "c"."id" = "v"."company_id"
WHERE
  NOT "v"."salary_yearly_usd" IS NULL
) AS "job_salary";
COMMENT ON VIEW "analytics"."job_salary" IS 'One figure of pay for one title at one company.';
COMMENT ON COLUMN "analytics"."job_salary"."job_title" IS 'The job title.';
COMMENT ON COLUMN "analytics"."job_salary"."company" IS 'The employer, in one spelling.';
COMMENT ON COLUMN "analytics"."job_salary"."estimated_salary" IS 'Yearly US dollars, offered or estimated by the site.';
GRANT SELECT ON "analytics"."job_salary" TO job_assets_reader;

CREATE OR REPLACE VIEW "analytics"."time_details" AS
SELECT
  CAST("source_fetch_date" AS DATE) AS "source_fetch_date",
  CAST("source_year" AS BIGINT) AS "source_year",
  CAST("source_month" AS BIGINT) AS "source_month",
  CAST("source_day" AS BIGINT) AS "source_day"
FROM (
SELECT
  "d"."date" AS "source_fetch_date",
  "d"."year" AS "source_year",
  "d"."month" AS "source_month",
  "d"."day" AS "source_day"
FROM (
  SELECT
    "date",
    "year",
    "month",
    "day"
  FROM "public"."dates"
) AS "d"
WHERE
  "d"."date" IN (
    SELECT
      "job_vacancies"."last_seen_on" AS "last_seen_on"
    FROM (
      SELECT
        "last_seen_on"
      FROM "public"."job_vacancies"
    ) AS "job_vacancies"
  )
) AS "time_details";
COMMENT ON VIEW "analytics"."time_details" IS 'One fetch date.';
COMMENT ON COLUMN "analytics"."time_details"."source_fetch_date" IS 'The file''s `date_data_created`, else the day it was observed.';
COMMENT ON COLUMN "analytics"."time_details"."source_year" IS 'Its year.';
COMMENT ON COLUMN "analytics"."time_details"."source_month" IS 'Its month.';
COMMENT ON COLUMN "analytics"."time_details"."source_day" IS 'Its day.';
GRANT SELECT ON "analytics"."time_details" TO job_assets_reader;

CREATE OR REPLACE VIEW "analytics"."company_location" AS
SELECT
  CAST("company" AS TEXT) COLLATE "default" AS "company",
  CAST("location" AS TEXT) COLLATE "default" AS "location",
  CAST("city" AS TEXT) COLLATE "default" AS "city",
  CAST("state" AS TEXT) COLLATE "default" AS "state",
  CAST("country" AS TEXT) COLLATE "default" AS "country"
FROM (
SELECT
  "c"."name" AS "company",
  MIN("v"."location") AS "location",
  "l"."city" AS "city",
  "l"."region" AS "state",
  "l"."country_code" AS "country"
FROM (
  SELECT
    "id" COLLATE "C" AS "id",
    "company_id" COLLATE "C" AS "company_id",
    "location" COLLATE "C" AS "location"
  FROM "public"."job_vacancies"
) AS "v"
JOIN (
  SELECT
    "id" COLLATE "C" AS "id",
    "name" COLLATE "C" AS "name"
  FROM "public"."companies"
) AS "c"
  ON "c"."id" = "v"."company_id"
JOIN (
  SELECT
    "vacancy_id" COLLATE "C" AS "vacancy_id",
    "location_id"
  FROM "public"."vacancy_locations"
) AS "vl"
  ON "vl"."vacancy_id" = "v"."id"
JOIN (
  SELECT
    "id",
    "city" COLLATE "C" AS "city",
    "region" COLLATE "C" AS "region",
    "country_code" COLLATE "C" AS "country_code"
  FROM "public"."locations"
) AS "l"
  ON "l"."id" = "vl"."location_id"
GROUP BY
  "c"."name",
  "l"."city",
  "l"."region",
  "l"."country_code"
) AS "company_location";
COMMENT ON VIEW "analytics"."company_location" IS 'One place where one company has postings.';
COMMENT ON COLUMN "analytics"."company_location"."company" IS 'The employer, in one spelling.';
COMMENT ON COLUMN "analytics"."company_location"."location" IS 'The place in the source''s words.';
COMMENT ON COLUMN "analytics"."company_location"."city" IS 'The city.';
COMMENT ON COLUMN "analytics"."company_location"."state" IS 'The state or region.';
COMMENT ON COLUMN "analytics"."company_location"."country" IS 'The ISO 3166 code of the country.';
GRANT SELECT ON "analytics"."company_location" TO job_assets_reader;

CREATE TABLE "public"."openings" (
    "id" TEXT COLLATE "C",
    "vacancy_id" TEXT COLLATE "C",
    "opening_key" BIGINT,
    "first_seen_vacancy_id" TEXT,
    "postings" BIGINT,
    "providers" TEXT,
    "sources" TEXT,
    "provider_id" TEXT COLLATE "C",
    "remote_url" TEXT,
    "title" TEXT,
    "company_id" TEXT COLLATE "C",
    "company_name" TEXT,
    "sector" TEXT,
    "company_key" BIGINT,
    "countries" TEXT,
    "location" TEXT,
    "country_code" TEXT,
    "workplace" TEXT,
    "remote_countries" TEXT,
    "remote_regions" TEXT,
    "employment_type" TEXT,
    "seniority" TEXT,
    "occupation_code" TEXT COLLATE "C",
    "tags" TEXT,
    "preferred_tags" TEXT,
    "has_whole_text" BOOLEAN,
    "has_skill_list" BOOLEAN,
    "salary" NUMERIC(18, 2),
    "salary_max" NUMERIC(18, 2),
    "currency_code" TEXT,
    "salary_frequency" TEXT,
    "salary_yearly_usd" NUMERIC(18, 2),
    "salary_is_estimate" BOOLEAN,
    "visa_sponsorship" TEXT,
    "visa_evidence" TEXT,
    "requires_right_to_work" BOOLEAN,
    "has_relocation_package" BOOLEAN,
    "min_years_experience" BIGINT,
    "min_degree" TEXT,
    "languages" TEXT,
    "security_clearance" BOOLEAN,
    "published_at" TIMESTAMP WITHOUT TIME ZONE,
    "published_on" DATE,
    "first_seen_on" DATE,
    "last_seen_on" DATE,
    "closed_on" DATE,
    "open_until" DATE
);
ALTER TABLE "public"."openings" ADD CONSTRAINT openings_pkey PRIMARY KEY ("id");

CREATE INDEX openings_vacancy_id_idx ON "public"."openings" ("vacancy_id");

CREATE INDEX openings_provider_id_idx ON "public"."openings" ("provider_id");

CREATE INDEX openings_company_id_idx ON "public"."openings" ("company_id");

CREATE INDEX openings_occupation_code_idx ON "public"."openings" ("occupation_code");

CREATE INDEX openings_published_on_idx ON "public"."openings" ("published_on");

CREATE INDEX openings_first_seen_on_idx ON "public"."openings" ("first_seen_on");

CREATE INDEX openings_last_seen_on_idx ON "public"."openings" ("last_seen_on");

CREATE INDEX openings_closed_on_idx ON "public"."openings" ("closed_on");
COMMENT ON TABLE "public"."openings" IS 'One real job, on however many boards. It is open while `open_until >= current_date`.';
COMMENT ON COLUMN "public"."openings"."id" IS 'The id of its earliest posting.';
COMMENT ON COLUMN "public"."openings"."vacancy_id" IS 'The primary posting, which gives its title, address and text.';
COMMENT ON COLUMN "public"."openings"."opening_key" IS 'A hash of the opening''s id, which is quicker to join by.';
COMMENT ON COLUMN "public"."openings"."first_seen_vacancy_id" IS 'The posting by which it was found. Trends count it there.';
COMMENT ON COLUMN "public"."openings"."postings" IS 'How many postings it has.';
COMMENT ON COLUMN "public"."openings"."providers" IS 'Where they were published, separated by commas.';
COMMENT ON COLUMN "public"."openings"."sources" IS 'The sources that read them, separated by commas.';
COMMENT ON COLUMN "public"."openings"."provider_id" IS 'Where it was published.';
COMMENT ON COLUMN "public"."openings"."remote_url" IS 'Its page.';
COMMENT ON COLUMN "public"."openings"."title" IS 'The job title.';
COMMENT ON COLUMN "public"."openings"."company_id" IS 'The employer.';
COMMENT ON COLUMN "public"."openings"."company_name" IS 'The employer''s name as this row spells it.';
COMMENT ON COLUMN "public"."openings"."sector" IS 'The employer''s sector, in the source''s words.';
COMMENT ON COLUMN "public"."openings"."company_key" IS 'A hash of `company_id`. Without one, a negative number of its own.';
COMMENT ON COLUMN "public"."openings"."countries" IS 'Those of its places and its `remote_countries`, separated by commas.';
COMMENT ON COLUMN "public"."openings"."location" IS 'The place in the source''s words. `vacancy_locations` has it resolved.';
COMMENT ON COLUMN "public"."openings"."country_code" IS 'The ISO 3166 code of the first place''s country.';
COMMENT ON COLUMN "public"."openings"."workplace" IS 'Where the work is done.';
COMMENT ON COLUMN "public"."openings"."remote_countries" IS 'The countries that a remote job is open to, separated by commas.';
COMMENT ON COLUMN "public"."openings"."remote_regions" IS '`Worldwide`, or the regions such as `Europe` that a remote job is open to, separated by commas. A region''s countries are in `remote_countries` too.';
COMMENT ON COLUMN "public"."openings"."employment_type" IS 'The kind of contract.';
COMMENT ON COLUMN "public"."openings"."seniority" IS 'The level, from the title or the source.';
COMMENT ON COLUMN "public"."openings"."occupation_code" IS 'The occupation in the 2018 SOC.';
COMMENT ON COLUMN "public"."openings"."tags" IS 'The skills of the posting that names most, separated by commas.';
COMMENT ON COLUMN "public"."openings"."preferred_tags" IS 'Those of `tags` that the job prefers and does not require.';
COMMENT ON COLUMN "public"."openings"."has_whole_text" IS 'One of its postings has more than a snippet of text.';
COMMENT ON COLUMN "public"."openings"."has_skill_list" IS 'The source of one of its postings lists its skills.';
COMMENT ON COLUMN "public"."openings"."salary" IS 'The pay or the low end of its range, from the posting that states it best.';
COMMENT ON COLUMN "public"."openings"."salary_max" IS 'The high end of the range.';
COMMENT ON COLUMN "public"."openings"."currency_code" IS 'The ISO 4217 code of the pay''s currency.';
COMMENT ON COLUMN "public"."openings"."salary_frequency" IS 'The period that the pay is for.';
COMMENT ON COLUMN "public"."openings"."salary_yearly_usd" IS 'The middle of the range for a year, at the posting''s exchange rate.';
COMMENT ON COLUMN "public"."openings"."salary_is_estimate" IS 'The pay is the site''s estimate, not the employer''s offer.';
COMMENT ON COLUMN "public"."openings"."visa_sponsorship" IS 'What its postings say of sponsoring a visa. A no outweighs a yes.';
COMMENT ON COLUMN "public"."openings"."visa_evidence" IS 'The sentence or flag that says so.';
COMMENT ON COLUMN "public"."openings"."requires_right_to_work" IS 'The applicant must already be allowed to work there.';
COMMENT ON COLUMN "public"."openings"."has_relocation_package" IS 'It offers help with moving, which is not sponsorship.';
COMMENT ON COLUMN "public"."openings"."min_years_experience" IS 'The least years of experience that it requires.';
COMMENT ON COLUMN "public"."openings"."min_degree" IS 'The least degree that it requires, even where experience may replace it.';
COMMENT ON COLUMN "public"."openings"."languages" IS 'The ISO 639-1 codes of the languages that it requires, separated by commas.';
COMMENT ON COLUMN "public"."openings"."security_clearance" IS 'It requires a security clearance, or the ability to get one.';
COMMENT ON COLUMN "public"."openings"."published_at" IS 'When the first of its postings was published.';
COMMENT ON COLUMN "public"."openings"."published_on" IS 'The day of `published_at`.';
COMMENT ON COLUMN "public"."openings"."first_seen_on" IS 'The day on which any of its postings was first seen.';
COMMENT ON COLUMN "public"."openings"."last_seen_on" IS 'The day on which any of its postings was last seen.';
COMMENT ON COLUMN "public"."openings"."closed_on" IS 'The day on which its last posting closed, once all have.';
COMMENT ON COLUMN "public"."openings"."open_until" IS 'The last day on which it counts as open. Null once it has closed, or if it is undated.';
GRANT SELECT ON "public"."openings" TO job_assets_reader;

CREATE TABLE "public"."employer_links" (
    "company_id" TEXT COLLATE "C",
    "legal_company_id" TEXT COLLATE "C",
    "score" DOUBLE PRECISION,
    "evidence" TEXT
);
ALTER TABLE "public"."employer_links" ADD CONSTRAINT employer_links_pkey PRIMARY KEY ("company_id", "legal_company_id");

CREATE INDEX employer_links_legal_company_id_idx ON "public"."employer_links" ("legal_company_id");
COMMENT ON TABLE "public"."employer_links" IS 'One company and one legal entity whose filings and register rows count for it, which may be itself.';
COMMENT ON COLUMN "public"."employer_links"."company_id" IS 'The employer.';
COMMENT ON COLUMN "public"."employer_links"."legal_company_id" IS 'The employer in the filings or registers.';
COMMENT ON COLUMN "public"."employer_links"."score" IS 'Ranks kinds of evidence, up to 1. It is not a probability.';
COMMENT ON COLUMN "public"."employer_links"."evidence" IS 'Why the two are taken for one employer.';
GRANT SELECT ON "public"."employer_links" TO job_assets_reader;

CREATE TABLE "public"."opening_skills" (
    "opening_key" BIGINT,
    "tag" TEXT COLLATE "C"
);
ALTER TABLE "public"."opening_skills" ADD CONSTRAINT opening_skills_pkey PRIMARY KEY ("opening_key", "tag");

CREATE INDEX opening_skills_tag_idx ON "public"."opening_skills" ("tag");
COMMENT ON TABLE "public"."opening_skills" IS 'One skill of one opening.';
COMMENT ON COLUMN "public"."opening_skills"."opening_key" IS 'A hash of the opening''s id, which is quicker to join by.';
COMMENT ON COLUMN "public"."opening_skills"."tag" IS 'The skill.';
GRANT SELECT ON "public"."opening_skills" TO job_assets_reader;

CREATE TABLE "public"."opening_places" (
    "opening_key" BIGINT,
    "location_id" BIGINT
);
ALTER TABLE "public"."opening_places" ADD CONSTRAINT opening_places_pkey PRIMARY KEY ("opening_key", "location_id");

CREATE INDEX opening_places_location_id_idx ON "public"."opening_places" ("location_id");
COMMENT ON TABLE "public"."opening_places" IS 'One place of one opening.';
COMMENT ON COLUMN "public"."opening_places"."opening_key" IS 'A hash of the opening''s id, which is quicker to join by.';
COMMENT ON COLUMN "public"."opening_places"."location_id" IS 'The place.';
GRANT SELECT ON "public"."opening_places" TO job_assets_reader;

CREATE TABLE "public"."sponsor_history" (
    "company_id" TEXT COLLATE "C",
    "country_code" TEXT,
    "year" BIGINT,
    "filings" BIGINT,
    "certified_filings" BIGINT,
    "median_filed_wage_usd" NUMERIC(18, 2),
    "green_card_filings" BIGINT,
    "certified_green_card_filings" BIGINT,
    "approvals" BIGINT,
    "denials" BIGINT,
    "is_licensed" BOOLEAN,
    "has_left" BOOLEAN,
    "registers" TEXT
);

CREATE INDEX sponsor_history_company_id_idx ON "public"."sponsor_history" ("company_id");
COMMENT ON TABLE "public"."sponsor_history" IS 'One company in one country and year, with all its linked entities. What no loaded input covers is null.';
COMMENT ON COLUMN "public"."sponsor_history"."company_id" IS 'The employer.';
COMMENT ON COLUMN "public"."sponsor_history"."country_code" IS 'The ISO 3166 code of the government''s country.';
COMMENT ON COLUMN "public"."sponsor_history"."year" IS 'Fiscal in the US. Null for filings without a decision date.';
COMMENT ON COLUMN "public"."sponsor_history"."filings" IS 'US labor condition applications of any status.';
COMMENT ON COLUMN "public"."sponsor_history"."certified_filings" IS 'Certified US filings. They are not granted visas.';
COMMENT ON COLUMN "public"."sponsor_history"."median_filed_wage_usd" IS 'Their median yearly wage, without suspect ones.';
COMMENT ON COLUMN "public"."sponsor_history"."green_card_filings" IS 'US applications for permanent labor certification of any status.';
COMMENT ON COLUMN "public"."sponsor_history"."certified_green_card_filings" IS 'Those that were certified, even if that has expired.';
COMMENT ON COLUMN "public"."sponsor_history"."approvals" IS 'Approved H-1B petitions (US) or LMIA positions (Canada).';
COMMENT ON COLUMN "public"."sponsor_history"."denials" IS 'Denied H-1B petitions (US) or LMIA positions (Canada).';
COMMENT ON COLUMN "public"."sponsor_history"."is_licensed" IS 'Listed as a sponsor of skilled workers (UK, Netherlands), and still is.';
COMMENT ON COLUMN "public"."sponsor_history"."has_left" IS 'The newest whole copy of the UK or Dutch register no longer lists it.';
COMMENT ON COLUMN "public"."sponsor_history"."registers" IS 'The registers that list it, separated by commas.';
GRANT SELECT ON "public"."sponsor_history" TO job_assets_reader;

CREATE TABLE "public"."filed_wages" (
    "company_id" TEXT COLLATE "C",
    "occupation_code" TEXT COLLATE "C",
    "certified_filings" BIGINT,
    "median_filed_wage_usd" NUMERIC(18, 2)
);
ALTER TABLE "public"."filed_wages" ADD CONSTRAINT filed_wages_pkey PRIMARY KEY ("company_id", "occupation_code");

CREATE INDEX filed_wages_occupation_code_idx ON "public"."filed_wages" ("occupation_code");
COMMENT ON TABLE "public"."filed_wages" IS 'One occupation at one company that has postings, from the certified filings of its linked entities.';
COMMENT ON COLUMN "public"."filed_wages"."company_id" IS 'The employer.';
COMMENT ON COLUMN "public"."filed_wages"."occupation_code" IS 'The occupation in the 2018 SOC.';
COMMENT ON COLUMN "public"."filed_wages"."certified_filings" IS 'Certified US filings. They are not granted visas.';
COMMENT ON COLUMN "public"."filed_wages"."median_filed_wage_usd" IS 'Their median yearly wage. Null from fewer than five.';
GRANT SELECT ON "public"."filed_wages" TO job_assets_reader;

CREATE TABLE "public"."company_sponsorship" (
    "company_id" TEXT COLLATE "C",
    "country_code" TEXT COLLATE "C",
    "has_sponsored" BOOLEAN,
    "last_year" BIGINT,
    "evidence" TEXT,
    "filings" BIGINT,
    "certified_filings" BIGINT,
    "median_filed_wage_usd" NUMERIC(18, 2),
    "green_card_filings" BIGINT,
    "certified_green_card_filings" BIGINT,
    "approvals" BIGINT,
    "denials" BIGINT,
    "is_licensed" BOOLEAN,
    "has_left" BOOLEAN,
    "registers" TEXT
);
ALTER TABLE "public"."company_sponsorship" ADD CONSTRAINT company_sponsorship_pkey PRIMARY KEY ("company_id", "country_code");
COMMENT ON TABLE "public"."company_sponsorship" IS 'One company in one country whose filings or registers name it, over all years. No row means unknown.';
COMMENT ON COLUMN "public"."company_sponsorship"."company_id" IS 'The employer.';
COMMENT ON COLUMN "public"."company_sponsorship"."country_code" IS 'The ISO 3166 code of the government''s country.';
COMMENT ON COLUMN "public"."company_sponsorship"."has_sponsored" IS 'True for a certified filing, an approval or a held licence for skilled workers. Else null, never false.';
COMMENT ON COLUMN "public"."company_sponsorship"."last_year" IS 'The latest year with such evidence.';
COMMENT ON COLUMN "public"."company_sponsorship"."evidence" IS 'That evidence in words, or that it has left the register.';
COMMENT ON COLUMN "public"."company_sponsorship"."filings" IS 'US labor condition applications of any status.';
COMMENT ON COLUMN "public"."company_sponsorship"."certified_filings" IS 'Certified US filings. They are not granted visas.';
COMMENT ON COLUMN "public"."company_sponsorship"."median_filed_wage_usd" IS 'Their median yearly wage, without suspect ones.';
COMMENT ON COLUMN "public"."company_sponsorship"."green_card_filings" IS 'US applications for permanent labor certification of any status.';
COMMENT ON COLUMN "public"."company_sponsorship"."certified_green_card_filings" IS 'Those that were certified, even if that has expired.';
COMMENT ON COLUMN "public"."company_sponsorship"."approvals" IS 'Approved H-1B petitions (US) or LMIA positions (Canada).';
COMMENT ON COLUMN "public"."company_sponsorship"."denials" IS 'Denied H-1B petitions (US) or LMIA positions (Canada).';
COMMENT ON COLUMN "public"."company_sponsorship"."is_licensed" IS 'Listed as a sponsor of skilled workers (UK, Netherlands), and still is.';
COMMENT ON COLUMN "public"."company_sponsorship"."has_left" IS 'The newest whole copy of the UK or Dutch register no longer lists it.';
COMMENT ON COLUMN "public"."company_sponsorship"."registers" IS 'The registers that list it, separated by commas.';
GRANT SELECT ON "public"."company_sponsorship" TO job_assets_reader;
ALTER TABLE "public"."rejects" ADD CONSTRAINT rejects_load_id_fkey FOREIGN KEY("load_id") REFERENCES "public"."loads" ("id") DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE "jboard"."employers" ADD CONSTRAINT employers_company_id_fkey FOREIGN KEY("company_id") REFERENCES "public"."companies" ("id") DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE "jboard"."employers" ADD CONSTRAINT employers_load_id_fkey FOREIGN KEY("load_id") REFERENCES "public"."loads" ("id") DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE "public"."green_card_filings" ADD CONSTRAINT green_card_filings_company_id_fkey FOREIGN KEY("company_id") REFERENCES "public"."companies" ("id") DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE "public"."green_card_filings" ADD CONSTRAINT green_card_filings_occupation_code_fkey FOREIGN KEY("occupation_code") REFERENCES "public"."occupations" ("code") DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE "public"."green_card_filings" ADD CONSTRAINT green_card_filings_current_occupation_code_fkey FOREIGN KEY("current_occupation_code") REFERENCES "public"."occupations" ("code") DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE "public"."green_card_filings" ADD CONSTRAINT green_card_filings_load_id_fkey FOREIGN KEY("load_id") REFERENCES "public"."loads" ("id") DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE "public"."provider_employers" ADD CONSTRAINT provider_employers_company_id_fkey FOREIGN KEY("company_id") REFERENCES "public"."companies" ("id") DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE "public"."provider_employers" ADD CONSTRAINT provider_employers_load_id_fkey FOREIGN KEY("load_id") REFERENCES "public"."loads" ("id") DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE "public"."sponsor_records" ADD CONSTRAINT sponsor_records_company_id_fkey FOREIGN KEY("company_id") REFERENCES "public"."companies" ("id") DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE "public"."sponsor_records" ADD CONSTRAINT sponsor_records_load_id_fkey FOREIGN KEY("load_id") REFERENCES "public"."loads" ("id") DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE "public"."visa_filings" ADD CONSTRAINT visa_filings_company_id_fkey FOREIGN KEY("company_id") REFERENCES "public"."companies" ("id") DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE "public"."visa_filings" ADD CONSTRAINT visa_filings_occupation_code_fkey FOREIGN KEY("occupation_code") REFERENCES "public"."occupations" ("code") DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE "public"."visa_filings" ADD CONSTRAINT visa_filings_current_occupation_code_fkey FOREIGN KEY("current_occupation_code") REFERENCES "public"."occupations" ("code") DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE "public"."visa_filings" ADD CONSTRAINT visa_filings_load_id_fkey FOREIGN KEY("load_id") REFERENCES "public"."loads" ("id") DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE "public"."developers" ADD CONSTRAINT developers_location_id_fkey FOREIGN KEY("location_id") REFERENCES "public"."locations" ("id") DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE "public"."developers" ADD CONSTRAINT developers_load_id_fkey FOREIGN KEY("load_id") REFERENCES "public"."loads" ("id") DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE "hiring"."fact_applications" ADD CONSTRAINT fact_applications_candidate_id_fkey FOREIGN KEY("candidate_id") REFERENCES "hiring"."dim_candidates" ("candidate_id") DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE "hiring"."fact_applications" ADD CONSTRAINT fact_applications_job_id_fkey FOREIGN KEY("job_id") REFERENCES "hiring"."dim_jobs" ("job_id") DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE "hiring"."fact_applications" ADD CONSTRAINT fact_applications_location_id_fkey FOREIGN KEY("location_id") REFERENCES "hiring"."dim_locations" ("location_id") DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE "hiring"."fact_applications" ADD CONSTRAINT fact_applications_date_id_fkey FOREIGN KEY("date_id") REFERENCES "hiring"."dim_times" ("date_id") DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE "hiring"."fact_applications" ADD CONSTRAINT fact_applications_load_id_fkey FOREIGN KEY("load_id") REFERENCES "public"."loads" ("id") DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE "public"."vacancy_versions" ADD CONSTRAINT vacancy_versions_vacancy_id_fkey FOREIGN KEY("vacancy_id") REFERENCES "public"."job_vacancies" ("id") DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE "public"."vacancy_versions" ADD CONSTRAINT vacancy_versions_load_id_fkey FOREIGN KEY("load_id") REFERENCES "public"."loads" ("id") DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE "public"."vacancy_closings" ADD CONSTRAINT vacancy_closings_vacancy_id_fkey FOREIGN KEY("vacancy_id") REFERENCES "public"."job_vacancies" ("id") DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE "jboard"."categories" ADD CONSTRAINT categories_load_id_fkey FOREIGN KEY("load_id") REFERENCES "public"."loads" ("id") DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE "jboard"."alert_subscriptions" ADD CONSTRAINT alert_subscriptions_load_id_fkey FOREIGN KEY("load_id") REFERENCES "public"."loads" ("id") DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE "public"."occupation_wages" ADD CONSTRAINT occupation_wages_load_id_fkey FOREIGN KEY("load_id") REFERENCES "public"."loads" ("id") DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE "public"."job_vacancies" ADD CONSTRAINT job_vacancies_provider_id_fkey FOREIGN KEY("provider_id") REFERENCES "public"."providers" ("id") DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE "public"."job_vacancies" ADD CONSTRAINT job_vacancies_company_id_fkey FOREIGN KEY("company_id") REFERENCES "public"."companies" ("id") DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE "public"."job_vacancies" ADD CONSTRAINT job_vacancies_published_on_fkey FOREIGN KEY("published_on") REFERENCES "public"."dates" ("date") DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE "public"."job_vacancies" ADD CONSTRAINT job_vacancies_first_seen_on_fkey FOREIGN KEY("first_seen_on") REFERENCES "public"."dates" ("date") DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE "public"."job_vacancies" ADD CONSTRAINT job_vacancies_last_seen_on_fkey FOREIGN KEY("last_seen_on") REFERENCES "public"."dates" ("date") DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE "public"."job_vacancies" ADD CONSTRAINT job_vacancies_closed_on_fkey FOREIGN KEY("closed_on") REFERENCES "public"."dates" ("date") DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE "public"."job_vacancies" ADD CONSTRAINT job_vacancies_load_id_fkey FOREIGN KEY("load_id") REFERENCES "public"."loads" ("id") DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE "public"."register_totals" ADD CONSTRAINT register_totals_company_id_fkey FOREIGN KEY("company_id") REFERENCES "public"."companies" ("id") DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE "public"."developer_tags" ADD CONSTRAINT developer_tags_tag_fkey FOREIGN KEY("tag") REFERENCES "public"."tags" ("tag") DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE "public"."vacancy_occupations" ADD CONSTRAINT vacancy_occupations_vacancy_id_fkey FOREIGN KEY("vacancy_id") REFERENCES "public"."job_vacancies" ("id") DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE "public"."vacancy_occupations" ADD CONSTRAINT vacancy_occupations_occupation_code_fkey FOREIGN KEY("occupation_code") REFERENCES "public"."occupations" ("code") DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE "public"."vacancy_locations" ADD CONSTRAINT vacancy_locations_vacancy_id_fkey FOREIGN KEY("vacancy_id") REFERENCES "public"."job_vacancies" ("id") DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE "public"."vacancy_locations" ADD CONSTRAINT vacancy_locations_location_id_fkey FOREIGN KEY("location_id") REFERENCES "public"."locations" ("id") DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE "public"."vacancy_tags" ADD CONSTRAINT vacancy_tags_vacancy_id_fkey FOREIGN KEY("vacancy_id") REFERENCES "public"."job_vacancies" ("id") DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE "public"."vacancy_tags" ADD CONSTRAINT vacancy_tags_tag_fkey FOREIGN KEY("tag") REFERENCES "public"."tags" ("tag") DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE "public"."vacancy_openings" ADD CONSTRAINT vacancy_openings_vacancy_id_fkey FOREIGN KEY("vacancy_id") REFERENCES "public"."job_vacancies" ("id") DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE "public"."employer_matches" ADD CONSTRAINT employer_matches_company_id_fkey FOREIGN KEY("company_id") REFERENCES "public"."companies" ("id") DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE "public"."employer_matches" ADD CONSTRAINT employer_matches_legal_company_id_fkey FOREIGN KEY("legal_company_id") REFERENCES "public"."companies" ("id") DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE "public"."vacancy_roles" ADD CONSTRAINT vacancy_roles_vacancy_id_fkey FOREIGN KEY("vacancy_id") REFERENCES "public"."job_vacancies" ("id") DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE "public"."openings" ADD CONSTRAINT openings_vacancy_id_fkey FOREIGN KEY("vacancy_id") REFERENCES "public"."job_vacancies" ("id") DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE "public"."openings" ADD CONSTRAINT openings_provider_id_fkey FOREIGN KEY("provider_id") REFERENCES "public"."providers" ("id") DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE "public"."openings" ADD CONSTRAINT openings_company_id_fkey FOREIGN KEY("company_id") REFERENCES "public"."companies" ("id") DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE "public"."openings" ADD CONSTRAINT openings_occupation_code_fkey FOREIGN KEY("occupation_code") REFERENCES "public"."occupations" ("code") DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE "public"."openings" ADD CONSTRAINT openings_published_on_fkey FOREIGN KEY("published_on") REFERENCES "public"."dates" ("date") DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE "public"."openings" ADD CONSTRAINT openings_first_seen_on_fkey FOREIGN KEY("first_seen_on") REFERENCES "public"."dates" ("date") DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE "public"."openings" ADD CONSTRAINT openings_last_seen_on_fkey FOREIGN KEY("last_seen_on") REFERENCES "public"."dates" ("date") DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE "public"."openings" ADD CONSTRAINT openings_closed_on_fkey FOREIGN KEY("closed_on") REFERENCES "public"."dates" ("date") DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE "public"."employer_links" ADD CONSTRAINT employer_links_company_id_fkey FOREIGN KEY("company_id") REFERENCES "public"."companies" ("id") DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE "public"."employer_links" ADD CONSTRAINT employer_links_legal_company_id_fkey FOREIGN KEY("legal_company_id") REFERENCES "public"."companies" ("id") DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE "public"."opening_skills" ADD CONSTRAINT opening_skills_tag_fkey FOREIGN KEY("tag") REFERENCES "public"."tags" ("tag") DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE "public"."opening_places" ADD CONSTRAINT opening_places_location_id_fkey FOREIGN KEY("location_id") REFERENCES "public"."locations" ("id") DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE "public"."sponsor_history" ADD CONSTRAINT sponsor_history_company_id_fkey FOREIGN KEY("company_id") REFERENCES "public"."companies" ("id") DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE "public"."filed_wages" ADD CONSTRAINT filed_wages_company_id_fkey FOREIGN KEY("company_id") REFERENCES "public"."companies" ("id") DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE "public"."filed_wages" ADD CONSTRAINT filed_wages_occupation_code_fkey FOREIGN KEY("occupation_code") REFERENCES "public"."occupations" ("code") DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE "public"."company_sponsorship" ADD CONSTRAINT company_sponsorship_company_id_fkey FOREIGN KEY("company_id") REFERENCES "public"."companies" ("id") DEFERRABLE INITIALLY DEFERRED;
