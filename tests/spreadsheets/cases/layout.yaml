a bank statement, with its account above and balances among the entries:
  file: |
    Extrato de Conta Corrente
    Agência:;0123;Conta:;45678-9
    Período:;01/03/2024 a 31/03/2024

    Data;Histórico;Documento;Valor
    ;SALDO ANTERIOR;;1.000,00 C
    04/03/2024;PIX RECEBIDO;000451;250,00 C
    15/03/2024;TOTAL EXPRESS;000452;1.120,40 D
    18/03/2024;TARIFA;;12,90 D
    ;SALDO FINAL;;116,70 C

    Ouvidoria 0800 000 0000
  rows:
    - [data, historico, documento, valor]
    - ["2024-03-04", PIX RECEBIDO, "000451", 250]
    - ["2024-03-15", TOTAL EXPRESS, "000452", -1120.4]
    - ["2024-03-18", TARIFA, null, -12.9]
  says: [lines 1-3 (title), "lines 6, 10", line 12 (footer), is a debit]

a paged report with a section and a subtotal for each seller:
  file: |
    ACME LTDA;;;Página 1
    Vendas por vendedor;;;
    Vendedor: Ana;;;
    Pedido;Emissão;Cliente;Valor
    101;13/01/2024;Padaria Sol;100,10
    102;14/01/2024;Mercado Lua;200,25
    ;;Total do vendedor;300,35
    ;;;
    ACME LTDA;;;Página 2
    Vendedor: Bia;;;
    Pedido;Emissão;Cliente;Valor
    103;15/01/2024;Bar Estrela;50,00
    ;;Total do vendedor;50,00
    ;;Total geral;350,35
    Emitido em 01/02/2024 por admin;;;
  rows:
    - [pedido, emissao, cliente, valor, vendedor]
    - [101, "2024-01-13", Padaria Sol, 100.1, Ana]
    - [102, "2024-01-14", Mercado Lua, 200.25, Ana]
    - [103, "2024-01-15", Bar Estrela, 50, Bia]

a statistical table with years across:
  file: |
    "Tabela 12 - Rebanho, por tipo"
    "Variável - Efetivo (Cabeças)"
    "Município";"Ano"
    "Município";"2021";"2022"
    "Açu (RN)";"1520";"..."
    "Ipu (CE)";"X";"980"
    "Itu (SP)";"310";"-"
    "Fonte: Pesquisa municipal"

    "Legenda"
    "Símbolo";"Significado"
    "-";"Zero absoluto"
    "X";"Valor inibido"
    "...";"Valor não disponível"
  tables:
    t: [[municipio, ano_2021, ano_2022, uf], [Açu (RN), 1520, null, RN], [Ipu (CE), null, 980, CE], [Itu (SP), 310, null, SP]]
    t_serie:
      - [municipio, uf, ano, efetivo]
      - [Açu (RN), RN, 2021, 1520]
      - [Açu (RN), RN, 2022, null]
      - [Ipu (CE), CE, 2021, null]
      - [Ipu (CE), CE, 2022, 980]
      - [Itu (SP), SP, 2021, 310]
      - [Itu (SP), SP, 2022, null]

months across take the title's year, and the row's total stays out of the view:
  file: |
    Despesas por conta - 2024
    Conta;Jan;Fev;Total
    Aluguel;1.000,00;1.100,00;2.100,00
    Luz;210,50;190,00;400,50
    TOTAL;1.210,50;1.290,00;2.500,50
  tables:
    t: [[conta, jan, fev, total], [Aluguel, 1000, 1100, 2100], [Luz, 210.5, 190, 400.5]]
    t_serie:
      - [conta, mes, despesas]
      - [Aluguel, 2024-01, 1000]
      - [Aluguel, 2024-02, 1100]
      - [Luz, 2024-01, 210.5]
      - [Luz, 2024-02, 190]

a header of two rows:
  file: |
    Escola;Matrículas;;Docentes;
    ;Urbana;Rural;Efetivos;Temporários
    Aurora;120;30;8;2
    Boa Vista;95;0;6;1
  rows:
    - [escola, matriculas_urbana, matriculas_rural, docentes_efetivos, docentes_temporarios]
    - [Aurora, 120, 30, 8, 2]
    - [Boa Vista, 95, 0, 6, 1]

a row of units:
  file: |
    Carga;Peso;Distância
    ;(kg);(km)
    Areia;1200;35
    Brita;900;12
  rows: [[carga, peso_kg, distancia_km], [Areia, 1200, 35], [Brita, 900, 12]]

two tables, one under the other:
  file: |
    Receitas
    Origem;Valor
    IPTU;1500,50
    ISS;820,00
    Total;2320,50

    Despesas
    Órgão;Empenhado;Pago
    Saúde;900,00;850,00
    Obras;400,00;120,00
  tables:
    receitas: [[origem, valor], [IPTU, 1500.5], [ISS, 820]]
    despesas: [[orgao, empenhado, pago], [Saúde, 900, 850], [Obras, 400, 120]]

two tables side by side:
  file: |
    Produto;Preço;;Loja;Meta
    Café;18,90;;Centro;5000
    Chá;7,50;;Praia;3000
    Mate;9,00;;;
    Cacau;22,00;;;
  tables:
    t: [[produto, preco], [Café, 18.9], [Chá, 7.5], [Mate, 9], [Cacau, 22]]
    t_loja: [[loja, meta], [Centro, 5000], [Praia, 3000]]

pairs of label and value above a narrow table:
  file: |
    Relatório;Estoque
    Unidade;Matriz
    Data;10/01/2024

    Produto;Saldo
    Café;12
    Chá;7
  rows: [[produto, saldo], [Café, 12], [Chá, 7]]
  says: [lines 1-3]

records with only a name are records:
  file: |
    Nome;E-mail;Cidade
    Ana;;
    Bia;bia@example.com;Natal

    Caio;caio@example.com;Recife
    Davi;;
  rows: [[nome, email, cidade], [Ana, null, null], [Bia, bia@example.com, Natal], [Caio, caio@example.com, Recife], [Davi, null, null]]

products whose names open like notes:
  file: |
    Produto;Preço
    Cabo;12,00
    Nota fiscal em bloco;8,00
    Fonte;35,90
  rows: [[produto, preco], [Cabo, 12], [Nota fiscal em bloco, 8], [Fonte, 35.9]]

no header:
  file: |
    Ana;13/01/2024;10,5
    Bia;14/01/2024;7,0
  rows: [[coluna_1, coluna_2, coluna_3], [Ana, "2024-01-13", 10.5], [Bia, "2024-01-14", 7]]
  warns: [--header-row]

a header named by its line:
  file: |
    Loja;Centro
    Nome;Cargo
    Ana;Caixa
  options: --header-row 2
  rows: [[nome, cargo], [Ana, Caixa]]

a header of days:
  file: |
    Posto;1;2;3
    Norte;12;0;7
    Serra;3;18;5
  rows: [[posto, "1", "2", "3"], [Norte, 12, 0, 7], [Serra, 3, 18, 5]]

names that repeat, are missing or are SQL:
  file: |
    Nº;Valor (R$);Valor (R$);;"x""); DROP TABLE t; --";order
    1;2;3;a;b;c
  rows: [[numero, valor, valor_2, coluna_4, x_drop_table_t, order], [1, 2, 3, a, b, c]]

one column of amounts:
  file: |
    valor
    10,5
    1.200,75
    3
  rows: [[valor], [10.5], [1200.75], [3]]

a declared separator, and a line break in quotes:
  file: |
    sep=|
    nome|obs
    Ana|"mora longe;
    ligar antes"
    Bia|tubo de 3" e luva
  rows: [[nome, obs], [Ana, "mora longe;\nligar antes"], [Bia, tubo de 3" e luva]]

a short row:
  file: |
    nome;idade;cidade
    Ana;31;Natal
    Bia;28
    Caio;40;Recife
  rows: [[nome, idade, cidade], [Ana, 31, Natal], [Bia, 28, null], [Caio, 40, Recife]]
  warns: [line 3]

decimal commas that split their fields:
  file: |
    produto,preço
    Café,18,90
    Chá,7,50
  refused: [lines 2-3, quotes]

a quote that never closes:
  file: |
    nome;valor
    "Ana;10
    Bia;20
  refused: [Line 2, quote]

only a header:
  file: "nome;valor\n"
  refused: [No table]


formulas dragged past the last record, beside a running balance and line numbers:
  file: |
    Nº;Item;Qtde;Valor;Saldo
    1;Café;2;10,00;10,00
    2;Chá;1;0,00;10,00
    3;;;R$ -;10,00
    4;;;#DIV/0!;10,00
    ;;;0,00;10,00
    Total;;3;10,00;
  rows: [[numero, item, qtde, valor, saldo], [1, Café, 2, 10, 10], [2, Chá, 1, 0, 10]]
  says: [lines 4-6 (only formulas]

a dragged formula that gives a word:
  file: |
    Cliente;Valor;Pago;Situação
    Ana;10;10;Quitado
    Bia;7;2;Aberto
    ;;;Quitado
    ;;;Quitado
    ;;;Quitado
  rows: [[cliente, valor, pago, situacao], [Ana, 10, 10, Quitado], [Bia, 7, 2, Aberto]]

a name with no date or amount is no second line:
  file: |
    Data;Cliente;Valor
    13/05/2024;Ana;10
    ;Bia;
    14/05/2024;Caio;7
  rows: [[data, cliente, valor], ["2024-05-13", Ana, 10], [null, Bia, null], ["2024-05-14", Caio, 7]]

rows with a date of deletion:
  file: &deleted "id,valor,deleted_at\n1,10,\n2,25,2024-05-13 10:00:00\n"
  rows: [[id, valor], [1, 10]]
  says: [line 3 (deleted]

deleted rows kept on request:
  file: *deleted
  options: --keep-deleted
  rows: [[id, valor, deleted_at], [1, 10, null], [2, 25, "2024-05-13 10:00:00"]]

rows flagged as deleted:
  file: "Nome;Excluído\nAna;N\nBia;S\n"
  rows: [[nome], [Ana]]
