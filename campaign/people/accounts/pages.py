from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def form_page(
    request: HttpRequest, title: str, button: str, form: BaseForm | None, hint: str = ""
) -> HttpResponse:
    context = {"title": title, "button": button, "form": form, "hint": hint}
    return render(request, "form_page.html", context, status=422 if form and form.errors else 200)
