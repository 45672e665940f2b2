Feature: Recorded by another producer

  Scenario: Write to the depot
    Given I am on the contact form
    When I introduce myself as "Ada" and ask about a delivery
    And I send the form
    Then I am thanked by name

  Scenario: Look up a parcel
    Given the list of parcels is open
    When I drop the crate
    Then only the tube is left
