Feature: Finding things in the handbook

  Scenario: Search finds a page by a word in its text
    Given I open "/"
    When I type "receipts" into the search box
    And I press Enter
    Then the page heading should be "Search results"
    And "Expenses" should be among the results
    But I should not see "Coffee machine"

  Scenario: A category lists its pages
    Given I open "/"
    When I follow the "Travel policy" link
    And I click the "Policies" category at the bottom of the page
    Then I should see "The following 3 pages are in this category, out of 3 total."
    And I should see a link to "Holiday policy"
