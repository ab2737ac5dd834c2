FROM python:3.11-slim AS build
RUN pip install --no-cache-dir "uv~=0.13.0"
ENV UV_PROJECT_ENVIRONMENT=/opt/backchannel UV_COMPILE_BYTECODE=1 UV_PYTHON_DOWNLOADS=never
WORKDIR /source
# Dependencies first, so that a change to the code does not fetch them again.
COPY pyproject.toml uv.lock ./
RUN uv sync --locked --no-dev --no-install-project
COPY . .
RUN uv sync --locked --no-dev --no-editable

FROM python:3.11-slim
# docker-compose.yml gives this user the database's password, by number.
RUN useradd --uid 10001 --create-home backchannel && install -d -o backchannel -m 700 /data
COPY --from=build /opt/backchannel /opt/backchannel
ENV PATH=/opt/backchannel/bin:$PATH BACKCHANNEL_DATA=/data PYTHONUNBUFFERED=1
USER backchannel
VOLUME /data
EXPOSE 8000
CMD ["backchannel", "serve", "--bind", "0.0.0.0"]
