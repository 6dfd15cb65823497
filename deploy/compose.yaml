# The whole stack, with Caddy in front for TLS. See docs/hosting.md.
name: secret-partners

x-site: &site
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  restart: unless-stopped
  init: true
  env_file: .env
  environment:
    SITE_URL: https://${DOMAIN:?set DOMAIN in deploy/.env}
    TRUSTED_PROXIES: 1
    WEB_WORKERS: ${WEB_WORKERS:-2}
    DATABASE_URL: postgres://partners:${DATABASE_PASSWORD:?set DATABASE_PASSWORD in deploy/.env}@database/partners
    REDIS_URL: redis://broker:6379/0
  volumes:
    - keys:/data
  depends_on:
    database:
      condition: service_healthy
    broker:
      condition: service_started

services:
  web:
    <<: *site
    command: serve --web-only
    healthcheck:
      test: [CMD, python3, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
  worker:
    <<: *site
    command: worker
  beat:
    <<: *site
    command: beat

  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: partners
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD}
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, partners]
      interval: 3s
      retries: 20
    volumes:
      - database:/var/lib/postgresql/data
  broker:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""]
  proxy:
    image: caddy:2
    restart: unless-stopped
    command: caddy reverse-proxy --from ${DOMAIN} --to web:8000
    ports: ["80:80", "443:443"]
    volumes:
      - certificates:/data

volumes:
  keys:
  database:
  certificates:
