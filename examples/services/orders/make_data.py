"""Makes the database of orders.py.  python3 make_data.py FILE"""
import sqlite3
import sys

with sqlite3.connect(sys.argv[1]) as database:
    database.execute("CREATE TABLE orders (id INTEGER PRIMARY KEY, customer INTEGER, cents INTEGER)")
    database.execute("CREATE INDEX by_customer ON orders (customer)")
    orders = ((number, number % 1000, 100 + number % 9900) for number in range(20_000))
    database.executemany("INSERT INTO orders VALUES (?, ?, ?)", orders)
