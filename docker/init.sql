-- Run by psql, as the superuser, when the database's volume is new.
\getenv reader_password READER_PASSWORD
\getenv store_password STORE_PASSWORD

-- Prosa's own state: sessions, feedback and documents.
CREATE ROLE prosa_store LOGIN PASSWORD :'store_password';
CREATE DATABASE prosa OWNER prosa_store;
REVOKE ALL ON DATABASE prosa FROM PUBLIC;

-- The company's data. Questions run as a role that can only SELECT, from tables made later too.
CREATE ROLE prosa_reader LOGIN PASSWORD :'reader_password';
CREATE DATABASE company;
REVOKE ALL ON DATABASE company FROM PUBLIC;
GRANT CONNECT ON DATABASE company TO prosa_reader;

\connect company
ALTER DEFAULT PRIVILEGES IN SCHEMA public GRANT SELECT ON TABLES TO prosa_reader;
