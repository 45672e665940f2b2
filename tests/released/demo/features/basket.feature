Feature: Basket

  Scenario: Add a boat
    Given I am on the boats page
    When I click "Add to basket" in the "Puffin" card
    Then I should see "Puffin added to your basket"
    And I should see "1 in basket"
    And the POST request to "/api/basket" should return 201
    When I follow "Basket"
    Then the "Total" should be "$60.00"

  Scenario: A promo code takes ten per cent off
    Given I am on the boats page
    When I click "Add to basket" in the "Heron" card
    Then I should see "1 in basket"
    When I follow "Basket"
    And I fill in "Promo code" with "{data:shop.promoCode}"
    And I click "Apply"
    Then the "Discount" should be "$4.50"
    And the "Total" should be "$40.50"

  Scenario: The total follows the length of the hire
    Given I open "/boats/kingfisher"
    And I remember the text of "[data-testid=price]" as "rate"
    And I click "Add to basket"
    And I wait for the response from "/api/basket"
    And I follow "Basket"
    And I remember the "Total" as "before"
    When I fill in "Days" with "3"
    And I click "Update"
    Then the "Total" should differ from "before"
    And the "Total" should equal "rate" times 3

  Scenario: Remove one of two boats
    Given my basket holds "Heron" for "1" days
    And my basket holds "Otter" for "2" days
    And I am on the basket page
    When I click "Remove" in the "Otter" row
    Then I should not see "Otter"
    And the "Total" should be "$45.00"
