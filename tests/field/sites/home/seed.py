import io

import PIL.Image
from django.contrib.auth.models import Group, User
from django.core.files.images import ImageFile
from django.core.management import call_command
from wagtail.images.models import Image
from wagtail.models import Page, Site

from home.models import ArticlePage, HomePage


def fill():
    User.objects.create_superuser("admin", "admin@example.test", "admin-pass-123")
    eddie = User.objects.create_user("eddie", "eddie@example.test", "eddie-pass-123")
    eddie.groups.add(Group.objects.get(name="Editors"))
    Page.objects.get(depth=2).delete()
    home = Page.objects.get(depth=1).add_child(instance=HomePage(title="Home", slug="home"))
    Site.objects.create(hostname="127.0.0.1", root_page=home, is_default_site=True)
    for title in ("Spring sale", "Winter opening hours", "Old news", "Team update"):
        article = home.add_child(instance=ArticlePage(title=title, intro="<p>Some intro</p>"))
        article.save_revision().publish()
    png = io.BytesIO()
    PIL.Image.new("RGB", (200, 120), "navy").save(png, "PNG")
    Image.objects.create(title="Harbour", file=ImageFile(png, name="harbour.png"))
    call_command("update_index", verbosity=0)
