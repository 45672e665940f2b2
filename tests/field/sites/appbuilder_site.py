"""Flask-AppBuilder's generated views, on a staff directory.

appbuilder_site.py fill FOLDER
appbuilder_site.py serve FOLDER PORT
"""

import sys
from datetime import date

from flask import Flask
from flask_appbuilder import AppBuilder, Model, ModelView
from flask_appbuilder.models.sqla.base import SQLA
from flask_appbuilder.models.sqla.interface import SQLAInterface
from sqlalchemy import Boolean, Column, Date, ForeignKey, Integer, String, Text
from sqlalchemy.orm import relationship

DEPARTMENTS = ["Engineering", "Finance", "Sales", "Typing pool"]
EMPLOYEES = [
    ("Chloe Martin", "Sales", "Leeds", date(2021, 6, 14), 41000),
    ("Amira Khan", "Engineering", "Leeds", date(2019, 3, 4), 62000),
    ("Farid Haddad", "Sales", "Glasgow", date(2024, 1, 8), 36000),
    ("Ben Okafor", "Finance", "Bristol", date(2020, 9, 21), 48000),
    ("Elena Rossi", "Engineering", "Bristol", date(2023, 5, 2), 55000),
    ("Dev Patel", "Engineering", "London", date(2022, 11, 7), 58000),
]


class Department(Model):
    __tablename__ = "department"
    id = Column(Integer, primary_key=True)
    name = Column(String(50), unique=True, nullable=False)

    def __repr__(self):
        return self.name


class Employee(Model):
    __tablename__ = "employee"
    id = Column(Integer, primary_key=True)
    name = Column(String(100), nullable=False)
    department_id = Column(Integer, ForeignKey("department.id"), nullable=False)
    department = relationship(Department)
    city = Column(String(50))
    start_date = Column(Date)
    salary = Column(Integer)
    remote = Column(Boolean, default=False)
    notes = Column(Text)

    def __repr__(self):
        return self.name


class Employees(ModelView):
    datamodel = SQLAInterface(Employee)
    list_columns = ["name", "department", "city", "start_date", "salary"]  # noqa: RUF012
    add_columns = edit_columns = show_columns = [*list_columns, "remote", "notes"]  # noqa: RUF012


class Departments(ModelView):
    datamodel = SQLAInterface(Department)
    related_views = (Employees,)


def fill(builder):
    manager = builder.sm
    manager.add_user("admin", "Ada", "Admin", "admin@example.com", manager.find_role("Admin"), "admin-pass-123")
    departments = {name: Department(name=name) for name in DEPARTMENTS}
    builder.session.add_all(departments.values())
    for name, department, city, start, salary in EMPLOYEES:
        details = {"city": city, "start_date": start, "salary": salary}
        builder.session.add(Employee(name=name, department=departments[department], **details))
    builder.session.commit()


if __name__ == "__main__":
    task, folder, *rest = sys.argv[1:]
    application = Flask(__name__)
    application.config.update(
        APP_NAME="Staff directory",
        SQLALCHEMY_DATABASE_URI=f"sqlite:///{folder}/data.sqlite3",
        SECRET_KEY="made-up-for-the-field-tests",
        FAB_PASSWORD_HASH_METHOD="pbkdf2:sha256:1000",
    )
    with application.app_context():
        database = SQLA(application)
        builder = AppBuilder(application, database.session)
        Model.metadata.create_all(database.engine)
        builder.add_view(Employees, "Employees", icon="fa-users", category="Staff")
        builder.add_view(Departments, "Departments", icon="fa-building", category="Staff")
        if task == "fill":
            fill(builder)
    if task == "serve":
        application.run("127.0.0.1", int(rest[0]))
