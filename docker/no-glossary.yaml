# Empty: Compose cannot leave GLOSSARY_PATH unset only when DATABASE_URL is set.
