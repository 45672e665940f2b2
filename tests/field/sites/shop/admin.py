from django.contrib import admin

from shop.models import Product, Supplier, Variant


class Variants(admin.TabularInline):
    model = Variant
    extra = 0


@admin.register(Product)
class Products(admin.ModelAdmin):
    list_display = ("name", "supplier", "price", "status", "launched")
    list_filter = ("status", "supplier")
    list_per_page = 5
    search_fields = ("name",)
    prepopulated_fields = {"slug": ("name",)}  # noqa: RUF012
    inlines = (Variants,)


@admin.register(Supplier)
class Suppliers(admin.ModelAdmin):
    list_display = ("name", "city")
