from django import template

register = template.Library()


@register.simple_tag(takes_context=True)
def turn_to(context: template.Context, name: str, number: int) -> str:
    """`querystring`, for a parameter whose name is itself a variable."""
    query = context["request"].GET.copy()
    query[name] = number
    return f"?{query.urlencode()}"
