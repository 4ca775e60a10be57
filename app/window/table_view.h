#pragma once

#include <QTableWidget>

#include "app/inspections/result.h"

namespace burstlens::window {

/// A result's table, to read.
class TableView : public QTableWidget {
public:
    explicit TableView(const QString& name);

    void setTable(const inspections::Table& table);
    const inspections::Table& table() const { return table_; }

private:
    inspections::Table table_;
};

}  // namespace burstlens::window
