"""What the words on controls mean. Spelling is American and nouns are singular: see terms.py.

A change of words is certain only where these lists allow it, so a missing word turns a heal into a suggestion.
"""


def _groups(text: str) -> tuple[frozenset[str], ...]:
    """Semicolons part the groups, and commas their terms."""
    return tuple(_terms(group) for group in text.split(";"))


def _terms(text: str) -> frozenset[str]:
    return frozenset(" ".join(term.split()) for term in text.split(","))


SAME_VERBS = _groups("""
    log in, login, sign in, signin, log on, logon, sign on, log me in, sign me in; log out, logout, sign out, signout,
    log off, logoff, sign off, log me out, sign me out; sign up, signup, register, create account, create an account,
    create your account, create my account, sign me up; check out, checkout; place order, place your order,
    place my order, submit order, confirm order, complete order, complete purchase, order now; buy, purchase; pay,
    make payment, make a payment, submit payment, complete payment, confirm payment; book, reserve; search, find,
    look up, lookup; add, create, new, add new, create new, add a new, create a new; edit, modify, change, amend;
    delete, remove; reset, clear; continue, next, proceed, next step; back, previous, prev, go back, previous step;
    close, dismiss; retry, try again; refresh, reload; ok, okay, got it; accept, agree; reject, decline, deny, refuse;
    no thanks, no thank you, not now, maybe later; finish, done, complete; start, begin, get started; upload, attach;
    duplicate, clone; enable, turn on, switch on, activate; disable, turn off, switch off, deactivate; show more,
    load more, see more, view more; show less, see less; learn more, read more, find out more, more info,
    more information; contact us, get in touch; reply, respond; forgot password, forgot your password,
    forgotten password, forgotten your password, lost password, lost your password; remember me, keep me signed in,
    keep me logged in, stay signed in, stay logged in; unsubscribe, opt out; increase, increment; decrease, decrement;
    calculate, compute; verify, validate; run, execute; resend, send again; undo, revert; sort, sort by, order by;
    set up, setup, configure; save; submit; send; post; update; apply; confirm; cancel; download;
    export; import; print; share; publish; subscribe; approve; archive; restore; copy; move; rename; invite; join;
    leave; follow; like; filter; preview; play; pause; stop; resume; skip; lock; block; assign; install; connect;
    transfer; deposit; withdraw; donate; sell; renew; upgrade; downgrade; redeem; generate; compare; hide; expand;
    collapse; merge; schedule; request; report; allow; go; sync; test; pin; mute; vote; rate; track; call;
    view, see, show; choose, select, pick; order; review; use; store
""")

NEAR_VERBS = _groups("""
    save, update, apply; save, submit; save, done; submit, send, post; post, publish; submit, confirm;
    confirm, ok, okay, yes; continue, submit; continue, go;
    go, search; go, submit; accept, allow; accept, approve; download, get; update, refresh; edit, update;
    register, sign up, join; subscribe, sign up; buy, order now, place order; cancel, never mind;
    finish, submit;
    view, open, read, visit, browse
""")
"""These mean the same only on some pages, so the surroundings have to agree."""

SAME_NOUNS = _groups("""
    email, e mail, email address, e mail address, email id; username, user name, user id, userid, login name, login id;
    password, passphrase, pass word; name, full name; first name, firstname, given name, forename; last name, lastname,
    surname, family name; display name, nickname, screen name, public name; password confirmation, confirm password,
    confirm your password, repeat password, retype password, re enter password, password again; phone, telephone, tel,
    phone number, telephone number, contact number; mobile, mobile number, mobile phone, cell phone, cellphone; zip,
    zip code, zipcode, postcode, post code, postal code; city, town, town city, city town; address, street address;
    state, province; country, country region; company, organization, company name, organization name, business name;
    date of birth, birth date, birthdate, birthday, dob; quantity, qty; cart, basket, bag, shopping cart,
    shopping basket, shopping bag; wishlist, wish list; promo code, promotion code, promotional code, discount code,
    coupon, coupon code, voucher, voucher code; card number, credit card number, card no; security code, cvc, cvv, csc,
    card security code; expiry, expiry date, expiration, expiration date, exp date; start date,
    starting date; end date, ending date; setting, preference; help, support; faq, frequently asked question; home,
    homepage, home page; about, about us; contact, contact us; photo, picture, image; message, msg; comment, remark;
    note; description, desc; total, grand total, order total, total amount, total price; subtotal,
    sub total; shipping, delivery; booking, reservation; reference, ref, reference number; website, web site, url; term,
    term and condition, term of service, term of use; notification, alert; info, information;
    one time code, verification code, otp; price, cost; todo, to do, task; doc, documentation;
    amount; tax; discount; balance; fee; tip; saving; refund; age; weight; height; title; subject; fax; gift; pin;
    account; profile; order; invoice; receipt; user; group; role; team; project; date; time; newsletter; pricing; review
""")

LINKING = _terms("a, an, the, of, to, from, for, in, on, at, by, is, are, i, me, my, your, our, this, it, us")

FILLERS = _terms("now, here, please, required, optional, button, btn")
"""They add nothing beside another word: "Pay now"."""

VAGUE_NOUNS = _terms("change, item, detail, form, page, field, input")
"""One may come or go, as in "Save changes", but not take the place of another."""

LOOKING_VERBS = _terms("view, see, show, open, go to, visit, browse, read")
GOING_VERBS = _terms("go to")
MILD_VERBS = LOOKING_VERBS | _terms("enter, choose, select, pick, click, tap")
"""One may come or go before a noun: "View basket", "Enter your email"."""

ANY_DEED = _terms("""
    submit, send, continue, next, proceed, ok, okay, go, run, confirm, done, finish, complete, apply, save, start, begin
""")
"""They do not say what a control does, so any verb may be a rewording of one."""

ON_THE_PAGE = _terms("""
    save, update, apply, submit, send, post, publish, confirm, upload, download, export, import, print, share, copy,
    search, filter, sort, refresh, edit, rename, preview, view, close
""")
"""They act on what the page holds, which an object only spells out. After "Join" or "Buy", it says what one gets."""

PREPOSITIONS = _terms("to, from, for, in, on, at, by, of")

NEGATIONS = _terms("""
    not, no, never, without, none, nothing, neither, nor, non, cannot, except, stop, undo, un, anti, skip, avoid, nicht,
    kein, keine, nie, ohne, ne, pas, sans, jamais, sin, nunca, não, sem, senza, niet, geen, inte, ikke, ej, ei, nem, не,
    нет, без
""")
NEGATING_PREFIXES = ("un", "de", "dis", "non", "in", "im", "ir", "anti")

DESTRUCTIVE = _terms("""
    delete, remove, erase, destroy, discard, drop, purge, wipe, clear, reset, empty, trash, bin, cancel, abort, abandon,
    terminate, kill, revoke, ban, block, suspend, deactivate, disable, turn off, switch off, unsubscribe, opt out,
    uninstall, disconnect, unlink, unpublish, archive, overwrite, replace, revert, roll back, rollback, void, refund,
    reject, decline, deny, refuse, withdraw, forfeit, expire, shut down, shutdown, truncate, log out, logout, sign out,
    signout, log off, logoff, sign off, quit, permanently, forever, force
""")
ENDING = _terms("close, end, leave, stop, dismiss")
"""Harmless alone, and destructive with an object: "Close account"."""

QUALIFIERS = _terms("""
    and, or, then, with, as, via, using, but, if, instead, anyway, only, also, again, later, all, every, everything,
    everyone, everybody, each, any, both, other, another, more, less, rest, selected, multiple, bulk, many, draft, copy,
    template, sample, demo, trial, example, dummy, sandbox, default, advanced, quick, express, custom, manual, auto,
    automatic, guest, admin, administrator, manager, staff, anonymous, friend, partner, spouse, parent, child,
    emergency, recipient, sender, owner, old, new, current, former, original, previous, next, first, last, middle,
    maiden, second, primary, secondary, alternate, alternative, additional, extra, backup, recovery, temporary,
    permanent, billing, shipping, delivery, public, private, personal, internal, external, min, minimum, max, maximum,
    net, gross, average, estimated, partial, remaining, due, paid, free, premium, pro, plus, lite, mini, basic, deluxe,
    daily, weekly, monthly, yearly, annual, recurring, repeat, retype, confirmation, hint, history, help, error, failed,
    unavailable, disabled, expired, pending, soon, loading, closed, sold, legacy, deprecated, beta, offline, up, down,
    out, off, left, right, top, bottom, before, after, above, below, ascending, descending, asc, desc, excluding,
    including, wishlist, favorite, shopping, marketing, third, per
""")
"""Gaining or losing one makes it another control: "Save as draft", "Billing address", "Delete all"."""

OPPOSITES = _groups("""
    log in, log out; log in, sign up; yes, no; on, off; in, out; up, down; to, from; left, right; top, bottom; before,
    after; above, below; first, last; next, previous; forward, back; more, less; min, max; minimum, maximum; high, low;
    highest, lowest; oldest, newest; older, newer; earlier, later; old, new; ascending, descending; asc, desc; open,
    close; show, hide; expand, collapse; start, stop; start, end; play, pause; pause, resume; add, remove; save,
    discard; save, cancel; submit, cancel; submit, reset; confirm, cancel; ok, cancel; keep, delete; accept, reject;
    approve, reject; allow, deny; allow, block; grant, revoke; enable, disable; include, exclude; import, export;
    upload, download; send, receive; sender, recipient; buy, sell; deposit, withdraw; credit, debit; pay, refund;
    increase, decrease; upgrade, downgrade; promote, demote; upvote, downvote; join, leave; undo, redo; archive,
    restore; delete, restore; attach, detach; public, private; billing, shipping; arrival, departure; origin,
    destination; source, target; inbound, outbound; net, gross; true, false; pass, fail; light, dark; plus, minus
""")

VALUES = _terms("""
    zero, one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, twenty, thirty, forty, fifty,
    hundred, thousand, million, half, once, twice, double, triple, ii, iii, iv, today, tomorrow, yesterday, tonight,
    monday, tuesday, wednesday, thursday, friday, saturday, sunday, mon, tue, wed, thu, fri, sat, sun, january,
    february, march, april, may, june, july, august, september, october, november, december, jan, feb, mar, apr, jun,
    jul, aug, sep, sept, oct, nov, dec, pm, usd, eur, gbp, kg, lb, km, cm, mm, gb, mb, xs, xl, xxl, small, medium, large
""")
"""Numbers, dates and units that are written as words."""

ASKING = ("forgot", "lost")
"""A name with one of these is a question with or without its question mark."""
ANY_THING = "item"
VAGUE_AFTER_A_VERB = "change"
"""It adds nothing in "Save changes", and makes another control of "Password"."""
LOGGING_OUT = "Log out"
CLEARING = "clear"

SIGNS = {"+": "add", "×": "close", "✕": "close", "✖": "close", "›": "next", "→": "next", "‹": "back", "←": "back"}
"""What a name that is only a sign says."""
