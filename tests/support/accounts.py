"""Accounts, for tests that need no server."""

from django.test import Client
from django.urls import reverse

from campaign.models import Campaign, Seat, User

PASSWORD = "dead drop at noon"


def make_user(name, *seats, **flags):
    user = User(username=name, **flags)
    user.set_password(PASSWORD)
    user.clean()
    user.save()
    Seat.objects.filter(pk__in=[each.pk for each in seats]).update(user=user)
    return user


def sign_in(client, name, password=PASSWORD):
    return client.post(reverse("sign_in"), {"username": name, "password": password})


def signed_in_as(user, client=None):
    client = client or Client()
    assert sign_in(client, user.username).status_code == 302
    return client


def give(table, owner):
    Campaign.objects.filter(pk=table.campaign.pk).update(owner=owner)
    Seat.objects.filter(pk=table.gm.pk).update(user=owner)
