# The server set-up. docs/hosts/hosting.md explains it.
name: backchannel

x-backchannel: &backchannel
  build: .
  init: true
  environment:
    DATABASE_URL: postgres://backchannel@postgres/backchannel
    PGPASSFILE: /secrets/pgpass
    REDIS_URL: redis://redis/0
    BACKCHANNEL_URL: ${BACKCHANNEL_URL:-}
    BACKCHANNEL_PUBLISHED_AT: ${BACKCHANNEL_LISTEN:-127.0.0.1:8000} # for the links that it prints
    BACKCHANNEL_OPEN_SIGN_UP: ${BACKCHANNEL_OPEN_SIGN_UP:-false}
  volumes:
    - data:/data
    - secrets:/secrets:ro

x-long-running: &long-running
  <<: *backchannel
  restart: unless-stopped
  depends_on:
    init:
      condition: service_completed_successfully
    redis:
      condition: service_healthy

services:
  # Makes the database's password at the first start, so that there is no default to forget.
  password:
    image: postgres:17-alpine
    network_mode: none
    working_dir: /secrets
    entrypoint:
      - sh
      - -euc
      - |
        umask 077
        [ -s password ] || od -An -N24 -tx1 /dev/urandom | tr -d ' \n' > password
        echo "*:*:backchannel:backchannel:$$(cat password)" > pgpass
        chown postgres password
        chown 10001 pgpass
    volumes:
      - secrets:/secrets

  postgres:
    image: postgres:17-alpine
    restart: unless-stopped
    environment:
      POSTGRES_USER: backchannel
      POSTGRES_PASSWORD_FILE: /secrets/password
    volumes:
      - postgres:/var/lib/postgresql/data
      - secrets:/secrets:ro
    depends_on:
      password:
        condition: service_completed_successfully
    healthcheck:
      # Over TCP, as the server that sets up a new database answers only on its socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, backchannel]
      interval: 5s
      start_period: 60s

  # Saves nothing: a lost job is queued again from its row, and pages fetch what they missed.
  redis:
    image: redis:8-alpine
    restart: unless-stopped
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

  # Migrates and makes the secret key once, before several processes could race to do so.
  init:
    <<: *backchannel
    command: [backchannel, migrate]
    depends_on:
      postgres:
        condition: service_healthy

  web:
    <<: *long-running
    deploy:
      replicas: 2
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request as r; r.urlopen('http://127.0.0.1:8000/health/')
      interval: 10s
      timeout: 10s
      start_period: 60s

  worker:
    <<: *long-running
    command: [backchannel, worker, --pulse, /tmp/pulse]
    healthcheck:
      test: [CMD, sh, -c, "find /tmp/pulse -mmin -1 | grep -q ."]
      interval: 10s
      start_period: 60s

  nginx:
    image: nginx:stable-alpine
    restart: unless-stopped
    stop_signal: SIGTERM # the image's own signal would wait for the streams to end
    ports:
      - ${BACKCHANNEL_LISTEN:-127.0.0.1:8000}:8000
    command:
      - sh
      - -euc
      - |
        printenv NGINX_CONF > /tmp/nginx.conf
        exec nginx -c /tmp/nginx.conf -g 'daemon off;'
    environment:
      # Not under `configs`, where Compose would miss a change and keep the old container.
      NGINX_CONF: |
        worker_rlimit_nofile 65536;
        events {
          worker_connections 40000;  # an open page takes two
        }
        http {
          access_log off;  # a link's token is part of its path
          server {
            listen 8000;
            client_max_body_size 200m;  # notes; the server itself names its smaller limits
            error_page 413 @too_large;
            location @too_large {
              default_type text/plain;
              return 413 "That is too large: an archive is at most 2,200 MB, notes 200 MB, and a picture 30 MB.";
            }
            # A name in a variable is looked up afresh, so this follows the web containers.
            resolver 127.0.0.11 valid=5s;
            set $$web web:8000;
            proxy_http_version 1.1;
            proxy_set_header Host $$http_host;  # with its port, for the CSRF check and for links
            proxy_read_timeout 5m;  # a small host is slow to read a long PDF
            location / {
              proxy_pass http://$$web;
            }
            location = /import/ {
              proxy_pass http://$$web;
              client_max_body_size 2210m;  # an archive
              proxy_request_buffering off;  # so that a stranger's is refused before it is stored
            }
            location ~ /stream/$$ {
              proxy_pass http://$$web;
              proxy_buffering off;
            }
          }
        }
    depends_on:
      web:
        condition: service_healthy
    healthcheck:
      test: [CMD, wget, -q, --spider, "http://127.0.0.1:8000/health/"]
      interval: 10s

volumes:
  data:
  postgres:
  secrets:
