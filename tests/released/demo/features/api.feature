@api
Feature: JSON API
  These scenarios start no browser.

  Scenario: Book a boat and read the booking back
    When I send a POST request to "/api/bookings" with body:
      """
      {"boat": "Otter", "name": "Guest {unique:guest}", "start": "{date+3}", "days": 2}
      """
    Then the response status should be 201
    When I remember "/reference" from the response as "reference"
    And I send a GET request to "/api/bookings/{captured:reference}"
    Then the response field "/name" should be "Guest {unique:guest}"
    And the response field "/start" should be "{date+3}"
    And the response field "/totalCents" should be 5000

  Scenario Outline: A bad booking is refused
    When I send a POST request to "/api/bookings" with body:
      """
      {"boat": "<boat>", "name": "Ada Marsh", "start": "<start>"}
      """
    Then the response status should be 422
    And the response field "/error" should be "<error>"

    Examples:
      | boat    | start    | error                                                       |
      | Titanic | {date+1} | There is no such boat                                       |
      | Otter   | {date-5} | A booking needs a name and a start date that has not passed |

  Scenario: Ask the tide service
    When I send a GET request to "/today" on the "tides" service
    Then the response field "/harbour" should be "Slackwater"
    And the response field "/high" should exist
