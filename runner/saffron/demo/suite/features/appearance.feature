@appearance
Feature: How the shop looks, and who can use it

  Scenario: The front page keeps its looks
    Given I am on the home page
    Then the page should look as before

  Scenario: Everyone can use the login page
    Given I am on the login page
    Then the page should have no accessibility violations
