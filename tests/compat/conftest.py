import pytest


@pytest.fixture(autouse=True)
def _keep_the_sites_own_hooks(settings):
    """Asking for an old signal changes this setting, which must not reach the other tests."""
    settings.DELIVERY_HOOKS = settings.DELIVERY_HOOKS
