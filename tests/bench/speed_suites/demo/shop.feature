Feature: The speed benchmark's 32 scenarios
  shop.spec.js and floor.py do the same by hand.

  Scenario Outline: Search
    Given I open "/boats"
    When I fill in "Find a boat" with "<boat>"
    And I click "Search"
    Then I should see "1 boat found"
    And I should see the "<boat>" link

    Examples: {data:boats}

  Scenario Outline: Add to the basket
    Given I open "/boats"
    When I click "Add to basket" in the "<boat>" card
    Then I should see "<boat> added to your basket"
    When I follow "Basket"
    Then the "Total" should be "<day>"

    Examples: {data:boats}

  Scenario Outline: Hire for two days, then remove
    Given I open "/boats"
    And I follow "<boat>"
    And I click "Add to basket"
    And I should see "1 in basket"
    And I follow "Basket"
    When I fill in "Days" with "2"
    And I click "Update"
    Then the "Total" should be "<two days>"
    When I click "Remove"
    Then I should not see "<boat>"

    Examples: {data:boats}

  Scenario Outline: Review
    Given I open "/boats"
    And I follow "<boat>"
    When I choose "4 stars"
    And I fill in "Your review" with "A fine boat"
    And I click "Post review"
    Then I should see "Rated 4 out of 5"

    Examples: {data:boats}

  Scenario Outline: Log in
    Given I open "/login"
    When I fill in "Email" with "<email>"
    And I fill in "Password" with "<password>"
    And I click "Log in"
    Then I should see "<message>"

    Examples: {data:logins}

  Scenario Outline: Add a paddler
    Given I open "/login"
    And I fill in "Email" with "maya@example.com"
    And I fill in "Password" with "high-tide-42"
    And I click "Log in"
    And I follow "Crew"
    When I fill in "Name" with "<name>" in the "Paddler 1" section
    And I fill in "Age" with "<age>" in the "Paddler 1" section
    And I select "<vest>" from "Vest" in the "Paddler 1" section
    And I click "Add to crew"
    Then I should see "<vest>" in the "<name>" row

    Examples: {data:paddlers}
