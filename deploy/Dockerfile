# Build from the repository's root: docker build -f deploy/Dockerfile .
# Any Debian with Python 3.11 or later and its venv module will do as the base.
ARG BASE=python:3.11-slim
FROM $BASE
COPY . /src
RUN python3 -m venv /opt/secret-partners \
    && /opt/secret-partners/bin/pip install --no-cache-dir /src \
    && install /src/deploy/in-container /usr/local/bin/secret-partners \
    && rm -r /src \
    && useradd --system --uid 10001 --home-dir /data partners \
    && install -d -o partners -m 700 /data
# Mount a volume at /data. There is no VOLUME line, since some platforms refuse one.
ENV DATA_DIR=/data HOST=0.0.0.0 PYTHONUNBUFFERED=1
EXPOSE 8000
ENTRYPOINT ["secret-partners"]
