import json
import zlib

from django.apps.registry import Apps
from django.core.signing import b64_decode
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def list_sign_ins(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """So that a device which is signed in already can be seen, and signed out."""
    users = set(map(str, apps.get_model("campaign", "User").objects.values_list("pk", flat=True)))
    sessions = apps.get_model("sessions", "Session").objects.values_list("pk", "session_data")
    sign_in = apps.get_model("campaign", "SignIn")
    sign_in.objects.bulk_create(
        sign_in(session_id=key, user_id=int(user))
        for key, data in sessions
        if (user := _user_in(data)) in users
    )


def _user_in(signed: str) -> str:
    """Without checking the signature: a host may put the secret key back after a restore."""
    payload = signed.partition(":")[0]
    try:
        raw = b64_decode(payload.removeprefix(".").encode())
        session = json.loads(zlib.decompress(raw) if payload.startswith(".") else raw)
        return str(session["_auth_user_id"])
    except (ValueError, KeyError, zlib.error):
        return ""


class Migration(migrations.Migration):
    # Apart from the table's own migration, as Postgres cannot index a table that it is filling.
    dependencies = [("campaign", "0004_devices")]

    operations = [migrations.RunPython(list_sign_ins, migrations.RunPython.noop)]
