pub(crate) use roadlens_source::rules::*;

roadlens_source::define_rules! {
    UNREAD_TABLE = "table.unread", "Table is not read";
    TABLE_HEADER = "table.header", "Table without its columns";
    TABLE_FIELDS = "table.fields", "Row with too many fields";
}
