"""A person's name, look, language and theme, and their ways to sign in on another device."""

from django.conf import settings as site
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import links, sessions
from accounts.common import edits, limits
from accounts.common.forms import cleaned
from accounts.common.http import SignedInRequest, local_path
from accounts.common.locks import hold_person
from accounts.delivery import destinations
from accounts.forms import LanguageForm, LookForm, ProfileForm, RevokeForm
from accounts.models import User


@login_required
def settings(request: SignedInRequest) -> HttpResponse:
    form = ProfileForm(instance=request.user)
    stored = edits.values_of(form)
    if request.method == "POST":
        edit = edits.Edit(request.POST, stored)
        with transaction.atomic():
            # A copy, so that a refused name does not show in the page's header.
            person = hold_person(request.user)
            form = ProfileForm(edit.data, instance=person)
            if form.is_valid():
                person.save(update_fields=edit.changed)
                redraws = bool(edit.changed & {"language", "theme"})
                return edits.answer_saved(request, "settings", reloads=redraws)
        if edits.is_autosave(request):
            return edits.answer_unsaved(edits.first_error(form))
    context = {
        "form": form,
        "switches": {
            name: stored[name] for name in ("language", "theme", "four_colours", "wants_lessons")
        },
        "link": "" if links.came_by_notice(request) else links.personal_link(request.user),
        "mailbox": destinations.mailbox(request.user),
        "unconfirmed": destinations.mailboxes(request.user).filter(confirmed=False).first(),
    }
    return render(request, "accounts/settings.html", context)


@require_POST
@login_required
def set_look(request: SignedInRequest) -> HttpResponse:
    """Remember a colour or an emblem for the person's next seats."""
    chosen = {part: value for part, value in cleaned(LookForm(request.POST)).items() if value}
    User.objects.filter(pk=request.user.pk).update(**chosen)
    return redirect(reverse("settings", fragment="look"))


@require_POST
@login_required
def revoke_link(request: SignedInRequest) -> HttpResponse:
    user = request.user
    answer = cleaned(RevokeForm(request.POST))
    mailbox = destinations.mailbox(user)
    # The address can be sent the next link, so the person must have seen which one it is.
    if mailbox and "address" in request.POST and answer["address"] != mailbox.address:
        problem = _("Nothing was done, since your address has changed. Check it, and try again.")
        messages.error(request, problem)
        return redirect(reverse("settings", fragment="other-devices"))
    if links.came_by_link(request) and not user.is_guest:
        # Or whoever had found the link could keep the new one, and shut the owner out.
        sessions.sign_out(request)
    links.revoke(user)
    if user.is_guest and not answer["keep_address"]:
        destinations.mailboxes(user).delete()
    auth.update_session_auth_hash(request, user)
    messages.success(request, _("The old link is dead, and your other devices are signed out."))
    return redirect("settings")


@require_POST
@login_required
def show_code(request: SignedInRequest) -> HttpResponse:
    limits.CODES.spend(request.user.pk)
    code = links.new_code(request.user, request.session.get(links.LINK_ENDS))
    context = {"code": code, "minutes": links.CODE_MINUTES}
    return render(request, "accounts/show_code.html", context)


@require_POST
def set_language(request: HttpRequest) -> HttpResponse:
    form = LanguageForm(request.POST)
    is_offered = form.is_valid()
    response = redirect(local_path(form.cleaned_data["next"], "/"))
    if is_offered:
        language = form.cleaned_data["language"]
        response.set_cookie(
            site.LANGUAGE_COOKIE_NAME,
            language,
            max_age=site.LANGUAGE_COOKIE_AGE,
            secure=site.LANGUAGE_COOKIE_SECURE,
            samesite="Lax",
        )
        if request.user.is_authenticated:
            User.objects.filter(pk=request.user.pk).update(language=language)
    return response
