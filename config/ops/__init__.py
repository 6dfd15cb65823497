"""Running a site: serving, start-up, backup and the doctor."""
