CREATE DATABASE IF NOT EXISTS sbtest;
DROP USER IF EXISTS bench@localhost, bench@'127.0.0.1';
CREATE USER bench@localhost IDENTIFIED BY '@PASSWORD@', bench@'127.0.0.1' IDENTIFIED BY '@PASSWORD@';
GRANT ALL ON sbtest.* TO bench@localhost, bench@'127.0.0.1';
GRANT RELOAD ON *.* TO bench@localhost;
