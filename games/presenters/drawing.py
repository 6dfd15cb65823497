"""Drawing a template of `templates/components`."""

from django.template import Context, Engine
from django.utils.safestring import SafeString


def draw(component: str, **values: object) -> SafeString:
    """Draw a component, which gets its own values and nothing else."""
    template = Engine.get_default().get_template(f"components/{component}.html")
    # Their numbers are small and whole, and localising each would double the time.
    return SafeString(template.render(Context(values, use_l10n=False)).strip())
