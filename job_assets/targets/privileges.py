"""Who may read what is published to PostgreSQL."""

from psycopg2.errors import DuplicateObject, InsufficientPrivilege, UniqueViolation

from job_assets.targets.names import READER_ROLE
from job_assets.targets.server import Session

_GRANTS = """
    SELECT privilege_type, CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END, is_grantable
    FROM pg_class, aclexplode(relacl)
    WHERE oid = %s::regclass AND grantee <> relowner
"""


def ensure_reader_role(session: Session) -> bool:
    """False if it does not exist, and this user may not create roles."""
    exists = f"SELECT to_regrole('{READER_ROLE}') IS NOT NULL"
    if not session.value(exists):
        try:
            session.run(f"CREATE ROLE {READER_ROLE} NOLOGIN")
            session.commit()
        except (InsufficientPrivilege, DuplicateObject, UniqueViolation):  # roles are shared between databases
            session.connection.rollback()
    return bool(session.value(exists))


def grants_on(session: Session, name: str) -> list[str]:
    """Statements that would give them again."""
    return [
        f"GRANT {privilege} ON {name} TO {role}{' WITH GRANT OPTION' if is_grantable else ''}"
        for privilege, role, is_grantable in session.rows(_GRANTS, [name])
    ]


def keep_to_owner(session: Session, name: str) -> None:
    """The database's default privileges may have opened a new table to others."""
    session.run_all({f"REVOKE ALL ON {name} FROM {role} CASCADE" for _, role, _ in session.rows(_GRANTS, [name])})
