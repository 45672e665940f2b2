Feature: Running the shop

  Scenario: Staff hand over what a customer booked
    Given As "customer" I send a POST request to "/api/bookings" with body:
      """
      {"boat": "Petrel", "name": "Maya Lindqvist", "start": "{date}"}
      """
    And I remember "/reference" from the response as "reference"
    And As "staff" I am on the desk page
    When I fill in "Booking reference" with "{captured:reference}"
    And I click "Find"
    Then I should see "Petrel" in the "Boats" row
    When I click "Hand over"
    And As "customer" I open "/bookings/{captured:reference}"
    Then I should see "On the water" in the "Status" row

  Scenario: Customers are kept out of the staff pages
    When As "customer" I go to the desk page
    Then I should see "This page is for staff only"

  Rule: A boat under repair cannot be hired

    Background:
      Given As "staff" I am on the fleet page

    @serial
    Scenario: Send a boat to the workshop
      When I drag "Otter" to the "Workshop" section
      Then I should see "Otter" in the "Workshop" section
      When I follow "Boats"
      Then I should see "5 boats found"

  Rule: The logbook keeps every trip

    Scenario: Open a trip far down the list
      Given As "staff" I am on the logbook page
      When I scroll to "Trip 60"
      And I click "Trip 60"
      Then I should see "Heron left from Mill Creek"
