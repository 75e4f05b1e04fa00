"""Which URLs a crawl does not request, and which it does not publish."""

import pytest

from dupcrawl.urls.actions import is_a_scripts_action, is_withheld
from dupcrawl.urls.private import is_private

SITE = "https://shop.example"
ACTIONS = """
    /logout /de/account/sign-out/ /Logoff.aspx /users/sign_out /abmelden /wp-login.php?action=logout /?logout=1
    /my-account/customer-logout/ /index.php?route=account/logout /ucp.php?mode=logout&sid=1 /?task=user.logout
    /shop/?add-to-cart=7 /?add_to_wishlist=7 /cart/?remove_item=ab12 /cart/add?id=1 /basket/add/5/ /cart/clear
    /wishlist/index/add/product/5/ /index.php?route=checkout/cart/add /addToCart.do
    /catalog/product_compare/add/product/4
    /address/delete/id/7 /posts/7/delete /comments/12/upvote /orders/9/cancel /delete.php?id=3 /item/remove?itemId=3
    /wp-admin/post.php?post=5&action=trash /post.php?post=5&_wpnonce=abc /x?sesskey=abc /wiki?title=A&action=purge
    /unsubscribe?email=a /newsletter/unsubscribe/0123456789abcdef0123 /index.php?do=delete_post /?wc-ajax=add_to_cart
"""
PAGES = """
    / /cart /basket/ /login /blog/how-to-delete-cookies /docs/commands/delete /subscribe /products/trash-can/7
    /cancellation-policy /watch/12345 /watch?id=5 /p/7/reviews/add/ /index.php?route=product/product&product_id=4
    /wiki?title=Logout&action=history /search?q=delete /?mode=grid /news/2024/remove-rust-from-bikes /bags/clear
    /delivery/7 /blog/logout-best-practices /?delivery=fast /follow-us /compare/a-vs-b
"""
PRIVATE = """
    /newsletter/unsubscribe?email=reader@example.org /x?to=reader%40example.org /u/reader@example.org /x?token=1
    /draft?preview_token=SECRET /checkout/order-received/1043/ /thanks?key=wc_order_aB3dE5fG7hI /my/orders/1043
    /reset/MQ/c8x1a2-0123456789abcdef0123456789abcdef/ /checkouts/cn/0123456789abcdef0123456789abcdef
    /x?PHPSESSID=0123456789abcdef /x;jsessionid=AB12 /cb?code=4a7bC9d2E5f8G1h3 /x?t=eyJhbGciOiJI.eyJzdWIiOiIx.abc
    /file?X-Amz-Signature=ab /de/account/addresses/7
"""
PUBLIC = """
    /p/3f2a8c1e-9b7d-4e6f-a5c3-1d2e3f4a5b6c /x?id=3f2a8c1e9b7d4e6fa5c31d2e /list?pageToken=aB3dE5fG7hI9 /x?key=c-major
    /x?code=SUMMER /orders/2019/ /@writer /@writer@social.example /logo@2x.png /package/tool@1.2.3 /x?sid=4 /account
    /news?cHash=0123456789abcdef0123456789abcdef /downloads/the-2024-guide-to-walking-boots /x?state=new-south-wales
"""


@pytest.mark.parametrize("path", ACTIONS.split())
def test_an_action_is_withheld(path):
    assert is_withheld(SITE + path, False) and is_withheld(SITE + path, True, is_listed=True, is_offered=True)


@pytest.mark.parametrize("path", PAGES.split())
def test_a_page_that_only_has_such_a_word_is_requested(path):
    assert not is_withheld(SITE + path, False) and not is_withheld(SITE + path, True, is_listed=True)


@pytest.mark.parametrize("path", ["/settings/delete-account", "/notifications/mark-all-read", "/draft?token=abc"])
def test_a_login_makes_the_crawl_stricter(path):
    assert is_withheld(SITE + path, True) and not is_withheld(SITE + path, False)


def test_the_sitemap_vouches_for_a_path_and_not_for_a_query():
    offered = {"is_listed": True, "is_offered": True}
    assert not is_withheld(f"{SITE}/docs/auth/logout", False, **offered)
    assert is_withheld(f"{SITE}/?add-to-cart=7", False, **offered)


@pytest.mark.parametrize(
    ("method", "path", "acts"),
    [
        ("POST", "/cart/add.js", True),
        ("DELETE", "/api/items/3", True),
        ("GET", "/api/logout", True),
        ("GET", "/js/add-to-cart.js", False),
        ("POST", "/admin-ajax.php?action=load_more&nonce=1", False),
    ],
)
def test_what_a_script_may_ask_for(method, path, acts):
    assert is_a_scripts_action(method, SITE + path) == acts


@pytest.mark.parametrize("path", (PRIVATE + PUBLIC).split())
def test_whether_a_url_belongs_to_one_person(path):
    assert is_private(SITE + path) == is_private(path) == (path in PRIVATE.split())
