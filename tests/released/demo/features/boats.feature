Feature: Finding a boat

  Scenario: Search from the front page
    Given I am on the home page
    And I click "No thanks" if it is shown
    When I type "touring" into "Find a boat"
    And I press Enter
    Then the URL should contain "/boats?q=touring"
    And I should see "2 boats found"
    And I should see the "Heron" link
    And I should see the "Kingfisher" link

  Scenario: Narrow the list by type, then go back to all boats
    Given I am on the boats page
    When I select "Tandem" from "Type"
    And I click "Search"
    Then I should see "1 boat found"
    And I should not see "Heron"
    When I go back
    Then the "Results" list should list every {data:shop.boats}

  Scenario: Read the safety guide in a new tab
    Given I am on the home page
    When I click "Safety guide"
    Then the page title should contain "Safety guide"
    And the "Rules" list should have 4 items
    When I close the tab
    And I follow "Boats"
    Then I should see "6 boats found"

  Scenario: Review a boat
    Given I open "/boats/otter"
    When I hover over "What is included?"
    Then I should see "Paddle, vest and dry bag"
    When I choose "4 stars"
    And I fill in "Your review" with:
      """
      Steady as a jetty, and the seals came right up to us.
      """
    And I click "Post review"
    Then I should see "Rated 4 out of 5"
    And I should see "<docstring>" in the "Reviews" section
