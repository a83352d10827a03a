"""An SMTP server for tests. It prints its port, then each mail as a line of JSON.

The recipient's name chooses a fault: gone (550), busy (451 once), silent (no answer to the mail), drop (hangs up).
"""

import asyncio
import email
import email.policy
import json
import ssl
import sys

from aiosmtpd.smtp import SMTP, AuthResult

security, password = sys.argv[1:]
turned_away = set()


class Handler:
    async def handle_RCPT(self, server, session, envelope, address, options):
        if password and not session.authenticated:
            return "530 5.7.0 Log in first"
        if address.startswith("gone@"):
            return "550 5.1.1 No such mailbox"
        if address.startswith("busy@") and address not in turned_away:
            turned_away.add(address)
            return "451 4.7.1 Try again later"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        mail = email.message_from_bytes(envelope.content, policy=email.policy.default)
        bodies = {kind: mail.get_body((kind,)) for kind in ("plain", "html")}
        seen = {kind: body.get_content().replace("\r\n", "\n") if body else "" for kind, body in bodies.items()}
        seen["headers"] = [(name.lower(), str(value)) for name, value in mail.items()]
        seen["recipients"] = envelope.rcpt_tos
        seen["is_encrypted"] = server.transport.get_extra_info("ssl_object") is not None
        print(json.dumps(seen), flush=True)
        if envelope.rcpt_tos[0].startswith("drop@"):
            server.transport.abort()
        if envelope.rcpt_tos[0].startswith("silent@"):
            await asyncio.Event().wait()
        return "250 Queued"


def check_login(server, session, envelope, mechanism, login):
    return AuthResult(success=login.password.decode() == password, handled=False)


async def serve():
    tls = None
    if security != "plain":
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain("cert.pem", "key.pem")

    def connection():
        starttls = tls if security == "starttls" else None
        return SMTP(Handler(), hostname="localhost", tls_context=starttls, authenticator=check_login, auth_require_tls=False)

    implicit = tls if security == "tls" else None
    server = await asyncio.get_running_loop().create_server(connection, "127.0.0.1", 0, ssl=implicit)
    print(server.sockets[0].getsockname()[1], flush=True)
    await server.serve_forever()


asyncio.run(serve())
