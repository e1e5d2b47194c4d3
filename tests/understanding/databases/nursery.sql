-- A plant nursery that keeps its data in English, with a sheet of bills beside it.
CREATE TABLE customers (id INTEGER PRIMARY KEY, first_name TEXT, last_name TEXT, city TEXT, state TEXT);
CREATE TABLE employees (id INTEGER PRIMARY KEY, first_name TEXT, last_name TEXT, date_hired DATE);
CREATE TABLE branches (id INTEGER PRIMARY KEY, name TEXT);
CREATE TABLE branch_employees (branch_id INTEGER REFERENCES branches, employee_id INTEGER REFERENCES employees);
CREATE TABLE suppliers (id INTEGER PRIMARY KEY, name TEXT);
CREATE TABLE products (
  id INTEGER PRIMARY KEY, name TEXT, category TEXT, list_price REAL, unit_cost REAL, units_in_stock INTEGER,
  supplier_id INTEGER REFERENCES suppliers
);
CREATE TABLE orders (
  id INTEGER PRIMARY KEY, customer_id INTEGER REFERENCES customers, employee_id INTEGER REFERENCES employees,
  branch_id INTEGER REFERENCES branches, order_date DATE
);
CREATE TABLE orderlines (
  order_id INTEGER REFERENCES orders, product_id INTEGER REFERENCES products, quantity INTEGER, unitprice REAL
);
CREATE TABLE Planilha1 (historico TEXT, vencimento DATE, valor REAL);

INSERT INTO customers VALUES
  (1, 'Odete', 'Farias', 'Olinda', 'PE'), (2, 'Nelson', 'Quiroga', 'Olinda', 'PE'), (3, 'Iara', 'Bulhões', 'Natal', 'RN');
INSERT INTO employees VALUES
  (1, 'Ione', 'Tenório', '2021-03-01'), (2, 'Davi', 'Bulhões', '2023-06-12'), (3, 'Zilda', 'Maciel', '2023-08-01');
INSERT INTO branches VALUES (1, 'Várzea'), (2, 'Casa Forte');
INSERT INTO branch_employees VALUES (1, 1), (2, 2), (2, 3);
INSERT INTO suppliers VALUES (1, 'Horto Aldeia'), (2, 'Barro Fino');
INSERT INTO products VALUES
  (1, 'Pitangueira', 'Fruits', 45.5, 20.5, 12, 1), (2, 'Podão', 'Tools', 80.5, 41.5, 0, 2),
  (3, 'Regador', 'Tools', 30.5, 11.5, 7, 2), (4, 'Terrário', 'Decorations', 120.5, 60.5, 3, 2);
INSERT INTO orders VALUES
  (1, 1, 1, 1, '2025-03-02'), (2, 1, 2, 2, '2025-03-09'), (3, 2, 2, 1, '2025-04-15'), (4, 3, 2, 2, '2025-04-20');
INSERT INTO orderlines VALUES (1, 1, 2, 45.5), (1, 3, 9, 30.5), (2, 2, 1, 80.5), (3, 4, 5, 120.5), (4, 1, 1, 40.5);
INSERT INTO Planilha1 VALUES ('Luz', '2025-05-10', 310.5), ('Adubo', '2025-05-22', 900.5), ('Luz', '2025-06-10', 280.5);
