from django.db import models


class Supplier(models.Model):
    name = models.CharField(max_length=60, unique=True)
    city = models.CharField(max_length=60, blank=True)

    class Meta:
        ordering = ("name",)

    def __str__(self):
        return self.name


class Product(models.Model):
    STATUSES = (("draft", "Draft"), ("sale", "On sale"), ("retired", "Retired"))

    name = models.CharField(max_length=60)
    slug = models.SlugField(unique=True, help_text="The last part of the address.")
    supplier = models.ForeignKey(Supplier, on_delete=models.PROTECT)
    price = models.DecimalField(max_digits=8, decimal_places=2)
    status = models.CharField(max_length=10, choices=STATUSES, default="draft")
    featured = models.BooleanField(default=False)
    launched = models.DateField(null=True, blank=True)

    class Meta:
        ordering = ("name",)

    def __str__(self):
        return self.name


class Variant(models.Model):
    product = models.ForeignKey(Product, on_delete=models.CASCADE)
    colour = models.CharField(max_length=30)
    stock = models.PositiveIntegerField()

    def __str__(self):
        return f"{self.colour}, {self.stock} left"
