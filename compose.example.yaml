# Copy this to compose.yaml. docs/container.md has the steps.
services:
  mailsweep:
    image: localhost/mailsweep
    build:
      context: .
      dockerfile: Containerfile
    restart: unless-stopped
    init: true
    read_only: true
    cap_drop: [ALL]
    security_opt: [no-new-privileges]
    environment:
      TZ: Etc/UTC # Schedules and digests go by this time zone.
    volumes:
      - data:/data
    secrets:
      - mail_password
    # For the review page, behind a TLS proxy of your own on this machine:
    # command: [run, --web, --listen, 0.0.0.0, --url, "https://mailsweep.example.org"]
    # ports: ["127.0.0.1:7726:7726"]

secrets:
  mail_password:
    file: ./secrets/mail_password # User 1000 must be able to read it.

volumes:
  data:
