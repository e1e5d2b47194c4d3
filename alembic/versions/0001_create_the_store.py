"""Create the store."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "prosa_documents",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("characters", sa.Integer(), nullable=False),
        sa.Column("revision", sa.Text(), nullable=False),
        sa.Column("updated_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("prosa_documents_pk")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "prosa_revisions",
        sa.Column("subject", sa.Text(), nullable=False),
        sa.Column("token", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("subject", name=op.f("prosa_revisions_pk")),
    )
    op.create_table(
        "prosa_sessions",
        sa.Column("owner", sa.Text(), nullable=False),
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("last_sql", sa.Text(), nullable=True),
        sa.Column("memory", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("owner", "id", name=op.f("prosa_sessions_pk")),
    )
    op.create_table(
        "prosa_passages",
        sa.Column("document_id", sa.Integer(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["document_id"],
            ["prosa_documents.id"],
            name=op.f("prosa_passages_document_id_fk"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("document_id", "position", name=op.f("prosa_passages_pk")),
    )
    op.create_table(
        "prosa_turns",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("message_id", sa.Text(), nullable=False),
        sa.Column("owner", sa.Text(), nullable=False),
        sa.Column("session_id", sa.Text(), nullable=False),
        sa.Column("question", sa.Text(), nullable=False),
        sa.Column("history_message", sa.Text(), nullable=False),
        sa.Column("reply", sa.JSON(), nullable=False),
        sa.Column("status", sa.Text(), nullable=True),
        sa.Column("last_sql", sa.Text(), nullable=True),
        sa.Column("memory", sa.JSON(), nullable=False),
        sa.Column("failure_cause", sa.Text(), nullable=True),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(
            ["owner", "session_id"],
            ["prosa_sessions.owner", "prosa_sessions.id"],
            name=op.f("prosa_turns_owner_session_id_fk"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("prosa_turns_pk")),
        sa.UniqueConstraint("message_id", name=op.f("prosa_turns_message_id_uq")),
    )
    with op.batch_alter_table("prosa_turns", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("prosa_turns_created_at_ix"), ["created_at"], unique=False)
        batch_op.create_index(
            batch_op.f("prosa_turns_owner_session_id_id_ix"), ["owner", "session_id", "id"], unique=False
        )

    op.create_table(
        "prosa_feedback",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("turn_id", sa.Integer(), nullable=False),
        sa.Column("author", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("rating", sa.Text(), nullable=True),
        sa.Column("comment", sa.Text(), nullable=True),
        sa.Column("correct_sql", sa.Text(), nullable=True),
        sa.Column("standalone_question", sa.Text(), nullable=True),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(
            ["turn_id"], ["prosa_turns.id"], name=op.f("prosa_feedback_turn_id_fk"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("prosa_feedback_pk")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("prosa_feedback", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("prosa_feedback_turn_id_ix"), ["turn_id"], unique=False)

    op.create_table(
        "prosa_unknown_words",
        sa.Column("turn_id", sa.Integer(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("word", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["turn_id"], ["prosa_turns.id"], name=op.f("prosa_unknown_words_turn_id_fk"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("turn_id", "position", name=op.f("prosa_unknown_words_pk")),
    )
    op.create_table(
        "prosa_verified_queries",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("question", sa.Text(), nullable=False),
        sa.Column("sql", sa.Text(), nullable=False),
        sa.Column("asked_on", sa.Date(), nullable=False),
        sa.Column("feedback_id", sa.Integer(), nullable=True),
        sa.Column("approved_by", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(
            ["feedback_id"],
            ["prosa_feedback.id"],
            name=op.f("prosa_verified_queries_feedback_id_fk"),
            ondelete="SET NULL",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("prosa_verified_queries_pk")),
        sa.UniqueConstraint("feedback_id", name=op.f("prosa_verified_queries_feedback_id_uq")),
        sqlite_autoincrement=True,
    )


def downgrade() -> None:
    op.drop_table("prosa_verified_queries")
    op.drop_table("prosa_unknown_words")
    with op.batch_alter_table("prosa_feedback", schema=None) as batch_op:
        batch_op.drop_index(batch_op.f("prosa_feedback_turn_id_ix"))

    op.drop_table("prosa_feedback")
    with op.batch_alter_table("prosa_turns", schema=None) as batch_op:
        batch_op.drop_index(batch_op.f("prosa_turns_owner_session_id_id_ix"))
        batch_op.drop_index(batch_op.f("prosa_turns_created_at_ix"))

    op.drop_table("prosa_turns")
    op.drop_table("prosa_passages")
    op.drop_table("prosa_sessions")
    op.drop_table("prosa_revisions")
    op.drop_table("prosa_documents")
