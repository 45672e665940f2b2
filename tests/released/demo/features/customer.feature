Feature: A customer's own pages
  As "customer" starts from the saved session in sessions/customer.json, already logged in.

  Scenario: Cancel one booking
    Given As "customer" I am on the bookings page
    When I click "Cancel" in the "Puffin" row and accept the dialog
    Then I should see "Booking cancelled"
    And I should not see "Puffin"
    And the "Bookings" table should have 2 rows

  Scenario: Save the profile
    Given As "customer" I am on the profile page
    When I fill in "Display name" with "Skipper {unique:name}"
    Then the "Save" button should be enabled
    When I uncheck "Send me tide alerts"
    And I click "Save"
    Then I should see "Profile saved"
    When I follow "Boats"
    And I follow "Profile"
    Then the "Display name" field should contain "Skipper {unique:name}"
    And the "Send me tide alerts" checkbox should be unchecked

  Scenario: Upload a certificate
    Given As "customer" I am on the profile page
    When I attach "files/sea-award.txt" to "Paddling certificate"
    And I click "Upload"
    Then I should see "On file: sea-award.txt"

  Scenario: List the crew
    Given As "customer" I am on the crew page
    When I fill in the following paddlers:
      | Name  | Age | Vest   |
      | Ingri | 41  | Medium |
      | Nils  | 9   | Child  |
    And I click "Add to crew"
    Then the "Crew" table should contain:
      | Name  | Age | Vest   |
      | Ingri | 41  | Medium |
      | Nils  | 9   | Child  |
