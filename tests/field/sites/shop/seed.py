from django.contrib.auth.models import Group, Permission, User

from shop.models import Product, Supplier

PRODUCTS = [
    ("Anchor", "Nordkap", "89.00", "sale", "2024-03-05"),
    ("Buoy", "Tidewater", "24.50", "sale", "2024-04-12"),
    ("Compass", "Nordkap", "45.00", "draft", None),
    ("Dry bag", "Tidewater", "19.90", "retired", "2022-06-30"),
    ("Kayak", "Fjellbo", "640.00", "sale", "2023-05-17"),
    ("Kayak cover", "Fjellbo", "55.00", "draft", None),
    ("Paddle", "Fjellbo", "72.00", "sale", "2023-07-01"),
]


def fill():
    User.objects.create_superuser("admin", "admin@example.test", "admin-pass-123")
    vera = User.objects.create_user("vera", "vera@example.test", "vera-pass-123", is_staff=True, last_name="Lund")
    vera.user_permissions.set(Permission.objects.filter(codename__in=["view_product", "view_variant"]))
    Group.objects.create(name="Buyers")
    for name, city in [("Fjellbo", "Bergen"), ("Nordkap", "Narvik"), ("Tidewater", "Leith")]:
        Supplier.objects.create(name=name, city=city)
    for name, supplier, price, status, launched in PRODUCTS:
        Product.objects.create(
            name=name,
            slug=name.lower().replace(" ", "-"),
            supplier=Supplier.objects.get(name=supplier),
            price=price,
            status=status,
            launched=launched,
        )
    Product.objects.get(name="Buoy").variant_set.create(colour="Orange", stock=12)
