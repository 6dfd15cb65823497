# Build from the repository's root: docker build -f deploy/Dockerfile .
FROM python:3.11-slim
COPY . /src
RUN pip install --no-cache-dir /src && rm -r /src \
    && useradd --system --uid 10001 partners && install -d -o partners -m 700 /data
USER partners
ENV DATA_DIR=/data HOST=0.0.0.0 PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["secret-partners"]
