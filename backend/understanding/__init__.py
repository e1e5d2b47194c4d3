"""From a question to evidence, a plan and SQL. Nothing here touches a database or a model."""
