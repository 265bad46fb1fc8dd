"""A small graded class, and clients of `drillbook review` for it."""

import subprocess
from contextlib import contextmanager

from bs4 import BeautifulSoup
from support.grading import SHEET, Course
from support.practice import DRILLBOOK

from drillbook.review.server import create_review_app
from drillbook.review.session import ReviewSession, compute_student_key

RUBRIC = "rubric: [{text: Names the cause, marks: 1.5}, {text: Gives $x^2$, marks: 0.5}]"
RUBRIC_SHEET = SHEET.replace("marks: 2}\n", f"marks: 2, {RUBRIC}}}\n").replace(
    f"answer: q, marks: 2, {RUBRIC}", "answer: q, marks: 2"
)
MARKUP = "<img src=x onerror=alert(1)>"


def create_graded_course(directory):
    """1a is held for 007 and s2, and 2a is written. s2 and s3 wrote the same."""
    course = Course(directory, RUBRIC_SHEET)
    course.submit("007", {"1a": "0.25 or 0.5", "1b": "3/4", "2a": MARKUP})
    course.submit("s2", {"1a": "0.25 apples maybe zebra 0.25", "1b": "3/4", "2a": "Chance."})
    course.submit("s3", {"1a": "1/4", "1b": "3/4", "2a": "Chance."})
    course.grade(directory / "in")
    return course


def format_item_url(queue_id, student_id):
    return f"/queue/{queue_id}/{compute_student_key(student_id)}"


class ReviewClient:
    """One browser, with a server of its own."""

    def __init__(self, course, *options):
        app = create_review_app(ReviewSession(course.output_directory), "secret", *options)
        self.client = app.test_client()
        self.client.get("/?token=secret")

    def get_page(self, url):
        response = self.client.get(url, follow_redirects=True)
        assert response.status_code == 200, response.text
        return BeautifulSoup(response.text, "lxml")

    def read_form(self, url, selector="#decision"):
        """Return a function that posts the form with its hidden fields, and returns the status."""
        form = self.get_page(url).select_one(selector)
        hidden = {item["name"]: item["value"] for item in form.select("[type=hidden]")}
        return lambda **fields: self.client.post(form["action"], data=hidden | fields).status_code


@contextmanager
def start_review_server(course, port=0):
    """Yield a `drillbook review` process and the URL that it printed."""
    command = [*DRILLBOOK, "review", str(course.output_directory), "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process, process.stdout.readline().split()[-1]
        finally:
            process.kill()
