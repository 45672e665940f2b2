Feature: Devices

  Background:
    Given I navigate to "/"

  Scenario: Add a device
    When I click "Add Remote Device"
    And I enter "MFZWI3D-BONSGYC-YLTMRWG-C43ENR5-QXGZDMM-FZWI3DP-BONSGYY-LTMRWAD" as the Device ID
    And I enter "Office desktop" as the Device Name
    And I press "Save"
    Then the heading "Remote Devices (3)" is displayed
    And "Office desktop" should be listed under Remote Devices

  Scenario: A malformed device ID is refused
    When I click "Add Remote Device"
    And I type "not-a-real-id" in "Device ID"
    Then I should see "The entered device ID does not look valid."
    And I should not be able to click "Save"
    When I close the dialog
    Then I should see "Remote Devices (2)"

  Scenario: Remove the old phone
    When I expand the "Old phone" device
    And I click "Edit"
    And I click "Remove" in the dialog
    And I confirm with "Yes"
    Then I should not see "Old phone"
    And the "Photos" folder should now be "Unshared"

  Scenario: Rename this device
    When I open the "Actions" menu
    And I choose "Settings"
    Then "Device Name" should contain "Study laptop"
    When I change "Device Name" to "Attic server"
    And I click "Save"
    Then the top bar should show "Attic server"
    And I should not see "Study laptop" anywhere
