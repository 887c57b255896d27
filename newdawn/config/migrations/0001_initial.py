from django.apps.registry import Apps
from django.core.management import call_command
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def create_cache_table(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    call_command("createcachetable", database=editor.connection.alias, verbosity=0)


class Migration(migrations.Migration):
    """The cache's table has no model, and is made here so that `migrate` is all that a server needs."""

    initial = True
    operations = [migrations.RunPython(create_cache_table, migrations.RunPython.noop)]
