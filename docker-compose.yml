# Prosa and PostgreSQL, with the logistics demo. See docs/deployment.md.
name: prosa

services:
  api:
    build: .
    ports:
      - "127.0.0.1:8000:8000"
    environment:
      DATABASE_URL: postgresql://prosa_reader:${READER_PASSWORD:-reader}@db/company
      APP_DATABASE_URL: &store postgresql://prosa_store:${STORE_PASSWORD:-store}@db/prosa
      GLOSSARY_PATH: /demo/glossary.yaml
      # A published port is not loopback inside the container, so even your own machine needs a key.
      API_KEYS: "${API_KEYS:?add API_KEYS=admin:ops:KEY to .env, with a KEY from openssl rand -hex 24}"
      # A name with no value is taken from the shell or from .env.
      JWT_SECRET:
      JWT_JWKS_URL:
      JWT_ISSUER:
      JWT_AUDIENCE:
      JWT_IDENTITY_CLAIM:
      JWT_ROLE_CLAIM:
      JWT_OPS_ROLE:
      ROW_FILTERS_PATH: # mount the file too, or the server does not start
      CORS_ORIGINS:
      RATE_LIMIT:
      RETENTION_DAYS:
      LOG_LEVEL:
      QUERY_TIMEOUT_S:
      QUESTION_TIMEOUT_S:
      QWEN_TIMEOUT_S:
      COMPANY_NAME:
      TIME_ZONE:
      QWEN_API_URL:
      QWEN_API_KEY:
      QWEN_MODEL:
      WHISPER_ENGINE:
      WHISPER_MODEL:
      WHISPER_PRIMING:
      WHISPER_API_URL:
      WHISPER_API_KEY:
      VOICE_ENGINE:
      VOICE_NAME:
      VOICE_API_URL:
      VOICE_API_KEY:
      VOICE_API_MODEL:
    volumes:
      - models:/models
    depends_on:
      demo:
        condition: service_completed_successfully
    stop_grace_period: 35s # the server gives replies in flight 30 s
    restart: unless-stopped

  # Runs once and exits, so that the API never holds a password that can write the company's data.
  demo:
    build: .
    command: >-
      sh -c "prosa demo load --if-missing
      && { prosa knowledge list | grep -q . || prosa knowledge add /demo/documents; }"
    environment:
      DATABASE_URL: postgresql://postgres:${POSTGRES_PASSWORD:-postgres}@db/company
      APP_DATABASE_URL: *store
    depends_on:
      db:
        condition: service_healthy

  db:
    image: postgres:15
    environment:
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-postgres}
      READER_PASSWORD: ${READER_PASSWORD:-reader}
      STORE_PASSWORD: ${STORE_PASSWORD:-store}
    volumes:
      - ./docker/init.sql:/docker-entrypoint-initdb.d/init.sql:ro
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the server that runs init.sql already answers on the socket.
      test: pg_isready --host 127.0.0.1 --username postgres
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  models:
  postgres:
