"""Tables, code, logs and markup."""

import html
import re

from benchmarks.dresses.parts import Styles, amid, body, each, repeated, subject, title_case

_PYTHON = """import os
from pathlib import Path

def count_{0}(rows, limit=10):
    # keep only the rows that we need
    for row in rows:
        if row is not None and row in limit:
            yield row
    return None"""
_JAVA = """public class Main {{
    public static void main(String[] args) {{
        int {0} = 0;
        for (int i = 0; i < 10; i++) {{
            {0} += i;
        }}
        System.out.println({0});
    }}
}}"""
_SQL = "SELECT name, COUNT(*) AS n\nFROM {0}\nWHERE year > 1990\nGROUP BY name\nORDER BY n DESC;"
_R = '{0} <- read.csv("{0}.csv")\nfit <- lm(y ~ x, data = {0})\nsummary(fit)'
_SHELL = "$ cd {0}\n$ ls -l\ntotal 8\n-rw-r--r-- 1 root root 120 a.txt\n$ make install"
_TRACE = """Traceback (most recent call last):
  File "{0}.py", line 4, in <module>
    main()
ValueError: the list of {0} is empty"""


def _emphasised(paragraph: str, form: str) -> str:
    return re.sub(r"(?<= )[a-z]{6,}(?= )", form, paragraph, count=1)


STYLES: Styles = {
    "tables": {
        "bars": amid(
            repeated(
                lambda n, r: f"| {subject(r)} | {n}.5 | yes |",
                "| Item | Mean | Used |\n|---|---|---|\n",
            )
        ),
        "tabs": amid(
            repeated(
                lambda n, r: f"{subject(r)}\t{n}0\t{n}%",
                "Table 1: Results by group\nGroup\tCount\tShare\n",
            )
        ),
        "spaces": amid(
            repeated(
                lambda n, r: f"{subject(r):12}{n:6}{n * 1.5:8}", "Item         Count    Mean\n"
            )
        ),
        "commas": amid(repeated(lambda n, r: f"{n},{subject(r)},{n}.25,no", "id,item,mean,used\n")),
        "a cell a line": amid(
            repeated(lambda n, r: f"{subject(r).title()}\n{n}2\n{n}.4", "Item\nCount\nMean\n")
        ),
    },
    "code": {
        "fenced": amid(lambda r: f"```python\n{_PYTHON.format(subject(r))}\n```"),
        "Python": amid(lambda r: _PYTHON.format(subject(r))),
        "Java": amid(lambda r: _JAVA.format(subject(r))),
        "SQL": amid(lambda r: _SQL.format(subject(r))),
        "R": amid(lambda r: _R.format(subject(r))),
        "shell": amid(lambda r: _SHELL.format(subject(r))),
    },
    "logs": {
        "application": amid(
            repeated(
                lambda n, r: (
                    f"2024-03-0{n} 10:1{n}:07 WARN could not find the {subject(r)} in the cache"
                )
            )
        ),
        "syslog": amid(
            repeated(
                lambda n, r: (
                    f"Mar  {n} 04:0{n}:11 host cron[{n}12]: session opened for the user root"
                )
            )
        ),
        "web server": amid(
            repeated(
                lambda n, r: (
                    f'192.0.2.{n} - - [0{n}/Mar/2024:10:00:00 +0000] "GET /{subject(r)} '
                    f'HTTP/1.1" 200 51'
                )
            )
        ),
        "traceback": amid(lambda r: _TRACE.format(subject(r))),
    },
    "markup": {
        "HTML": each(
            lambda p, n, r: "<p>{}</p>".format(_emphasised(html.escape(p), r"<em>\g<0></em>")), ""
        ),
        "Markdown": lambda paragraphs, r: body(
            [
                f"# {title_case(r)}",
                *(_emphasised(p, r"[**\g<0>**](https://example.org/a)") for p in paragraphs),
            ]
        ),
        "LaTeX": lambda paragraphs, r: body(
            [
                f"\\documentclass{{article}}\n\\begin{{document}}\n\\section{{{title_case(r)}}}",
                *(_emphasised(p, r"\\emph{\g<0>}~\\cite{key}") for p in paragraphs),
                "\\end{document}",
            ]
        ),
        "forum": each(lambda p, n, r: _emphasised(p, r"[b]\g<0>[/b]")),
    },
}
