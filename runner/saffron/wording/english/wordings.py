"""One plain wording for each thing that the built-in recorder can record: for docs, completion and hints."""

import re
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Wording:
    keyword: Literal["Given", "When", "Then"]
    example: str
    records: str
    """The actions that it records."""

    @property
    def snippet(self) -> str:
        """The example in LSP's snippet syntax, with a tab stop on each value."""
        parts = re.split(r'("[^"]*"|\b\d+\b)', self.example)
        for index, part in enumerate(parts):
            parts[index] = re.sub(r"([\\$}])", r"\\\1", part)
            if index % 2:
                quote = '"' if part.startswith('"') else ""
                parts[index] = f"{quote}${{{index // 2 + 1}:{parts[index].strip(quote)}}}{quote}"
        return "".join(parts)


WORDINGS = (
    Wording("Given", 'I open "/login"', "goto"),
    Wording("Given", 'I am on the "home" page', "goto"),
    Wording("When", 'I sign in with email "ada@example.com" and password "{env:PASSWORD}"', "fill, press"),
    Wording("When", "I log out", "click"),
    Wording("When", "I go back", "goBack"),
    Wording("When", "I resize the window to 375x667", "resize"),
    Wording("When", "I reload the page", "reload"),
    Wording("When", 'I click "Save"', "click"),
    Wording("When", 'I click the "Save" button', "click"),
    Wording("When", 'I click "Edit" in the "Bob" row', "click"),
    Wording("When", 'I click the second "Edit" link', "click"),
    Wording("When", 'I double-click "Notes"', "click"),
    Wording("When", 'I right-click "Notes"', "click"),
    Wording("When", 'I open "Item 700"', "scrollTo, click"),
    Wording("When", 'I click "Accept cookies" if it is shown', "click (optional)"),
    Wording("When", 'I close the "Newsletter" dialog', "click"),
    Wording("When", 'I expand "Details"', "click"),
    Wording("When", 'I submit the "Sign in" form', "click"),
    Wording("When", 'I hover over "Account"', "hover"),
    Wording("When", 'I scroll to "Reviews"', "scrollTo"),
    Wording("When", "I scroll to the top", "scrollToTop"),
    Wording("When", 'I drag "Write docs" to "Done"', "drag"),
    Wording("When", 'I fill in "Email" with "ada@example.com"', "fill"),
    Wording("When", 'I enter "Ada" in the "Name" field', "fill"),
    Wording("When", 'I type "Lis" into "City" key by key', "type"),
    Wording("When", 'I append " and oars" to "Notes"', "press, type"),
    Wording("When", 'I clear the "Name" field', "fill"),
    Wording("When", 'I search for "kayak"', "fill, press"),
    Wording("When", 'I set "Arrival" to 3 days from today', "fill"),
    Wording("When", 'I pick 3 days from today in the "Arrival" calendar', "click"),
    Wording("When", 'I select "Large" from "Size"', "selectOption"),
    Wording("When", 'I select the 2nd option from "Size"', "selectOption"),
    Wording("When", 'I deselect "Red" from "Colours"', "deselectOption"),
    Wording("When", 'I set the "Volume" slider to 7', "fill"),
    Wording("When", 'I select the text "Calm water"', "selectText"),
    Wording("When", 'I choose "Express delivery"', "check"),
    Wording("When", 'I check "Remember me"', "check"),
    Wording("When", 'I uncheck "Remember me"', "uncheck"),
    Wording("When", "I press Enter", "press"),
    Wording("When", 'I attach "files/photo.png" to "Avatar"', "uploadFile"),
    Wording("When", "I accept the confirmation", "dialog, expectDialog"),
    Wording("When", "I dismiss the confirmation", "dialog, expectDialog"),
    Wording("When", 'I answer the prompt with "Ada"', "dialog, expectDialog"),
    Wording("When", 'I open "/help" in a new tab', "newTab"),
    Wording("When", "I switch to the new tab", "switchTab"),
    Wording("When", "I close the current tab", "closeTab"),
    Wording("When", 'I wait for "Ready" to appear', "waitFor"),
    Wording("When", 'I wait for "Loading" to disappear', "waitFor"),
    Wording("When", 'I wait for the response from "/api/orders"', "waitForResponse"),
    Wording("When", "I wait 2 seconds", "wait"),
    Wording("When", 'I remember the "Total" as "before"', "captureText"),
    Wording("When", 'I send a GET request to "/api/orders"', "request"),
    Wording("When", 'I send a GET request to "/invoices" on the "billing" service', "request"),
    Wording("When", 'I save "id" from the response as "order"', "request (extract), expectJson"),
    Wording("Then", 'I should see "Welcome"', "expectVisible"),
    Wording("Then", 'I should not see "Error"', "expectHidden"),
    Wording("Then", "I should see a success message", "expectVisible"),
    Wording("Then", 'I should see a "Sign out" link', "expectVisible"),
    Wording("Then", 'I should see "Paid" in the "Bob" row', "expectText"),
    Wording("Then", 'the "Total" should be "$12.00"', "expectText"),
    Wording("Then", 'the "Name" field should have the value "Ada"', "expectValue"),
    Wording("Then", 'the "Name" field should be empty', "expectValue"),
    Wording("Then", 'the "Save" button should be disabled', "expectState"),
    Wording("Then", 'the "Remember me" checkbox should be checked', "expectState"),
    Wording("Then", 'the "Title" field should show the error "This field is required."', "expectText"),
    Wording("Then", 'the "Boats" table should be sorted by "Price"', "expectSorted"),
    Wording("Then", 'I should see "Kayak" before "Paddle"', "expectBefore"),
    Wording("Then", '"Calm water" should be bold', "expectState"),
    Wording("Then", 'the "Orders" table should have 3 rows', "expectCount"),
    Wording("Then", 'I should see at least 2 "Edit" links', "expectCount"),
    Wording("Then", 'I should be on "/account"', "expectUrl"),
    Wording("Then", 'the URL should contain "/orders"', "expectUrl"),
    Wording("Then", 'the page title should be "Orders"', "expectTitle"),
    Wording("Then", 'the page title should not contain "Error"', "expectTitle"),
    Wording("Then", 'the "Help" link should have the attribute "target" set to "_blank"', "expectAttribute"),
    Wording("Then", 'the "Total" should differ from "before"', "expectDiffers"),
    Wording("Then", 'the "Total" should be the same as "before"', "expectText"),
    Wording("Then", 'the "Total" should equal "before" plus 5', "expectAmount"),
    Wording("Then", 'the "Status" dropdown should list every {data:enums.status}', "expectEach"),
    Wording("Then", 'I should see an alert "Saved"', "dialog, expectDialog"),
    Wording("Then", 'the file "orders.csv" should be downloaded', "expectDownload"),
    Wording("Then", 'the POST request to "/api/orders" should return 201', "expectResponse"),
    Wording("Given", 'the request to "/api/orders" answers 500', "mock"),
    Wording("Given", 'the request to "/api/orders" is delayed by 2 seconds', "mock"),
    Wording("When", "I go offline", "goOffline"),
    Wording("Given", 'the time is "2027-01-05 09:00"', "setClock"),
    Wording("When", "5 minutes pass", "advanceClock"),
    Wording("Given", 'the cookie "consent" is set to "yes"', "setCookie"),
    Wording("Given", 'the local storage item "theme" is set to "dark"', "setStorage"),
    Wording("Then", 'the cookie "consent" should be "yes"', "expectCookie"),
    Wording("Then", 'the local storage item "theme" should be "dark"', "expectStorage"),
    Wording("Then", "there should be no console errors", "expectNoConsoleErrors"),
    Wording("Then", "the page should look as before", "expectPicture"),
    Wording("Then", 'the "Basket" section should look as before', "expectPicture"),
    Wording("Then", "the page should have no accessibility violations", "expectAccessible"),
    Wording("Then", "the response status should be 200", "expectStatus"),
    Wording("Then", 'the response field "items[0].name" should be "Kayak"', "expectJson"),
)
