Feature: Reading the notebook

  Scenario: Follow links from the welcome note
    Given I open "/"
    When I click the "Sowing calendar" link
    Then the "Carrots" row should show "April"
    When I click "Tomatoes"
    Then I should see "Pinch out the side shoots every week."
    And "Tomatoes" should be listed in the sidebar

  Scenario: Search the text of the notes
    Given I open "/"
    When I search for "canes"
    Then I should see "1 matches"
    When I click "Raspberries" in the results
    Then I should see "Cut the old canes down in autumn."

  Scenario: Search for something that is not there
    Given I am on the home page
    When I type "pineapple" in the search box
    Then the page shows "0 matches"
    When I click the X next to the search box
    Then the search box should be empty

  Scenario: Find related notes by tag
    Given I open "/#Tomatoes"
    When I click the "Vegetables" tag
    Then the dropdown should list "Carrots"
    But I should not see "Raspberries"
    When I pick "Carrots"
    Then I can read "Thin the seedlings to five centimetres."

  Scenario: Close notes
    Given I open "/"
    And I click "Compost"
    When I close the "Welcome" tiddler
    Then I should not see "Start with the"
    But I should still see "Turn the heap once a month."
    When I click "close all"
    Then I should not see "Turn the heap once a month."
