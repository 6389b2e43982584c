FROM python:3.11-slim

COPY . /source
RUN pip install --no-cache-dir --only-binary :all: --constraint /source/constraints.txt /source \
    && useradd --system eightup \
    && install --directory --owner eightup --mode 700 /data

USER eightup
WORKDIR /data
VOLUME /data
ENV EIGHTUP_DB=/data/eightup.db

ENTRYPOINT ["eightup"]
CMD ["serve"]
