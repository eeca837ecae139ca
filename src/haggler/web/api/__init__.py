"""The routes of /api/v1."""

from haggler.web.api import history, mandates, rooms, session, supplier, tenders

# Routes are tried in order, so the busiest come first.
ROUTERS = (
    supplier.linked,
    supplier.uploading,
    session.anyone,
    session.owner,
    history.files,
    history.owner,
    mandates.files,
    mandates.owner,
    tenders.owner,
    rooms.owner,
    supplier.anyone,
)
