money and percentages:
  file: |
    Item;Valor;Margem
    a;R$ 1.234,56;12,5%
    b;(R$ 80,00);-3%
    c;-R$ 5,10;n/d
    d;R$ -;0%
    e;7,00-;100 %
  rows: [[item, valor, margem_pct], [a, 1234.56, 12.5], [b, -80, -3], [c, -5.1, null], [d, null, 0], [e, -7, 100]]

codes stay text:
  file: |
    Matrícula;CPF;CEP;Chave;Telefone;Item
    007;123.456.789-09;1310100;35240112345678000195550010000000011000000019;11987654321;1.1
    120;1234567890;30140071;35240112345678000195550010000000021000000024;1133334444;1.10
  rows:
    - [matricula, cpf, cep, chave, telefone, item]
    - ["007", 123.456.789-09, "01310100", "35240112345678000195550010000000011000000019", "11987654321", "1.1"]
    - ["120", "01234567890", "30140071", "35240112345678000195550010000000021000000024", "1133334444", "1.10"]
  says: [lost its leading zeros]

house numbers stay text, and padded amounts do not:
  file: |
    Número;Valor;Tamanho
    120;000012,50;38
    45A;000100,00;P
    S/N;000003,25;M
    9;000000,00;42
  rows: [[numero, valor, tamanho], ["120", 12.5, "38"], [45A, 100, P], [S/N, 3.25, M], ["9", 0, "42"]]

dates, times, months and flags:
  file: |
    Entrada;Nascimento;Competência;Ativo;DT_CARGA;Hora
    13/01/2024 08:30;05/03/87;jan/24;Sim;20240131;08:30
    02/02/2024;21/11/02;02/2024;NÃO;20240229;17:00
    00/00/0000;-;2024/Mar;;20240331;
  rows:
    - [entrada, nascimento, competencia, ativo, dt_carga, hora]
    - ["2024-01-13 08:30:00", "1987-03-05", 2024-01, 1, "2024-01-31", "08:30"]
    - ["2024-02-02 00:00:00", "2002-11-21", 2024-02, 0, "2024-02-29", "17:00"]
    - [null, null, 2024-03, null, "2024-03-31", null]

an American export:
  file: |
    Date,Customer,Amount
    01/02/2024,"Smith, Inc","1,234.50"
    01/25/2024,Jones,7.25
  rows: [[date, customer, amount], ["2024-01-02", "Smith, Inc", 1234.5], ["2024-01-25", Jones, 7.25]]

thousands that only the separator vouches for:
  file: |
    Cidade;Habitantes
    Açu;58.384
    Ipu;912
  rows: [[cidade, habitantes], [Açu, 58384], [Ipu, 912]]
  says: ['Assumed: "58.384" (habitantes, line 2) is 58384', --decimal point]

thousands that another column rules out:
  file: |
    Peça;Peso;Preço
    Eixo;1.234;10.50
    Mola;2.500;7.25
  rows: [[peca, peso, preco], [Eixo, 1.234, 10.5], [Mola, 2.5, 7.25]]
  says: [other columns have a decimal point]

a number that nothing settles:
  file: &undecided |
    peça,peso
    Eixo,1.234
    Mola,2.500
  refused: ['"1.234" (peso, line 2)', --decimal comma]

a number settled by the option:
  file: *undecided
  options: --decimal comma
  rows: [[peca, peso], [Eixo, 1234], [Mola, 2500]]

two decimal marks in a column:
  file: &mixed |
    peça;preço
    Eixo;1.234,50
    Mola;7.25
  refused: [line 2, line 3, --text preco]

a column kept as written:
  file: *mixed
  options: --text Preço
  rows: [[peca, preco], [Eixo, "1.234,50"], [Mola, "7.25"]]

an option that the file contradicts:
  file: "peça;preço\nEixo;10,50\n"
  options: --decimal point
  refused: [goes against --decimal point]

dates that the header's language settles:
  file: "data,valor\n01/02/2024,3\n"
  rows: [[data, valor], ["2024-02-01", 3]]
  says: [is 2024-02-01, --dates mdy]

dates that nothing settles:
  file: &dates "date,amount\n01/02/2024,3\n"
  refused: ['"01/02/2024" (date, line 2)', --dates dmy]

dates settled by the option:
  file: *dates
  options: --dates mdy
  rows: [[date, amount], ["2024-01-02", 3]]

two orders in a column:
  file: "data;n\n25/01/2024;1\n01/26/2024;2\n"
  refused: [day first, month first]

cells that do not fit are kept beside their column:
  file: |
    Nome;Valor;Vencimento
    Ana;a combinar;13/01/2024
    Bia;10,50;31/02/2024
    Caio;7,00;15/03/2024
    Davi;#DIV/0!;16/03/2024
  rows:
    - [nome, valor, obs_valor, vencimento, obs_vencimento]
    - [Ana, null, a combinar, "2024-01-13", null]
    - [Bia, 10.5, null, null, 31/02/2024]
    - [Caio, 7, null, "2024-03-15", null]
    - [Davi, null, null, "2024-03-16", null]
  warns: [valor is left empty on line 2, vencimento is left empty on line 3, "#DIV/0!"]

one unit goes into the name, and two keep the text:
  file: |
    Carga;Peso;Rota
    a;12,5 kg;10 km
    b;3 kg;4 m
  rows: [[carga, peso_kg, rota], [a, 12.5, 10 km], [b, 3, 4 m]]
  warns: [rota mixes units]

a CNPJ that Excel shortened:
  file: "Nome;CNPJ\nAcme;1,23457E+13\n"
  rows: [[nome, cnpj], [Acme, "1,23457E+13"]]
  warns: [lost its last digits]

initials and ticks are text:
  file: "Sigla;Marcado\nNA;X\nSP;\n-;X\n"
  rows: [[sigla, marcado], [NA, X], [SP, null], [null, X]]

whole numbers exported with a decimal:
  file: |
    id,cliente_id,pedido,cpf,valor,versao
    1.0,7.00,10.0,1234567890.0,5.0,1.0
    2.0,,11.0,98765432100.0,6.0,2.0
  rows: [[id, cliente_id, pedido, cpf, valor, versao], [1, 7, 10, "01234567890", 5, "1.0"], [2, null, 11, "98765432100", 6, "2.0"]]
  says: ["id (integer), cliente_id (integer), pedido (integer), cpf (text), valor (decimal)"]

dates in digits, and order numbers that look like them:
  file: |
    Pedido;C5_FECENT;DTFAT;Pago em;Fim
    20240101;20240105;20240131;1711933200;31/12/9999
    20240201;20240210;00000000;1711983600;15/03/2024
    20240202;20240211;20240229;;01/01/1900
  rows:
    - [pedido, c5_fecent, dtfat, pago_em, fim]
    - [20240101, "2024-01-05", "2024-01-31", "2024-03-31 22:00:00", null]
    - [20240201, "2024-02-10", null, "2024-04-01 12:00:00", "2024-03-15"]
    - [20240202, "2024-02-11", "2024-02-29", null, null]

times move to the firm's zone, and days stay:
  file: |
    n;Envio;Chegada (UTC);Prazo
    1;2024-04-01T05:00:00+05:30;2024-04-01 01:00;2024-04-01T00:00:00Z
    2;2024-04-01 08:00:00-03;2024-04-01 12:00;2024-04-02T00:00:00Z
  rows:
    - [n, envio, chegada, prazo]
    - [1, "2024-03-31 20:30:00", "2024-03-31 22:00:00", "2024-04-01"]
    - [2, "2024-04-01 08:00:00", "2024-04-01 09:00:00", "2024-04-02"]

one name in several spellings, and keys that differ by case:
  file: |
    Cidade;Parente;Token
    SAO PAULO;avô;aB3x
    São  Paulo;avó;Ab3X
    São Paulo;AVÔ;ab3x
  rows: [[cidade, parente, token], [São Paulo, avô, aB3x], [São Paulo, avó, Ab3X], [São Paulo, AVÔ, ab3x]]
