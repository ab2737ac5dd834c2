from django.http import HttpRequest


def is_htmx(request: HttpRequest) -> bool:
    """Whether a page's script asked. A refusal by earlier middleware has no `request.htmx`."""
    return bool(getattr(request, "htmx", False))
