"""The web app: search, pages, dashboards, a JSON API and Atom feeds. It only reads."""
