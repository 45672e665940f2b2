from django.db import models
from wagtail import blocks
from wagtail.admin.panels import FieldPanel
from wagtail.fields import RichTextField, StreamField
from wagtail.models import Page


class HomePage(Page):
    pass


class ArticlePage(Page):
    date = models.DateField("Post date", null=True, blank=True)
    intro = RichTextField(blank=True)
    hero = models.ForeignKey("wagtailimages.Image", models.SET_NULL, null=True, blank=True, related_name="+")
    body = StreamField(
        [("heading", blocks.CharBlock()), ("paragraph", blocks.RichTextBlock())], blank=True, use_json_field=True
    )

    content_panels = (*Page.content_panels, *map(FieldPanel, ("date", "intro", "hero", "body")))
