-- A widget's signing secret is in the table secret, under the name widget:<id>.
create table widget (
    id           uuid primary key,
    project_id   uuid not null references project on delete cascade,
    name         text collate "C" not null,
    settings     text not null,
    -- It stands in web pages for all to read, so it is kept as it is.
    public_key   text not null,
    key_digest   text not null unique,
    admin_digest text not null unique,
    created_at   timestamptz not null,
    unique (project_id, name)
);
