from django.template import Origin
from django.template.loaders.filesystem import Loader


class Unindented(Loader):
    """Drops a template's indentation, which would be a quarter of all that is cached and sent."""

    def get_contents(self, origin: Origin) -> str:
        return "\n".join(line.lstrip() for line in super().get_contents(origin).splitlines())
