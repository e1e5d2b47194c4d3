# Words that mean the same, in questions and in the names of tables, columns and values.
# A leading + marks a verb, which stands for all its forms; a leading ~ marks an English word.

# What firms keep records of. A question about one that the database lacks is unanswerable.
things:
  # People and organisations
  cliente: freguês, consumidor, comprador, ~customer, ~client
  fornecedor: ~supplier, ~vendor
  funcionário: empregado, colaborador, ~employee, ~staff, ~worker
  vendedor: representante, ~seller, ~salesperson
  gerente: gestor, supervisor, ~manager
  motorista: condutor, caminhoneiro, ~driver
  entregador: motoboy, ~courier
  aluno: estudante, discente, ~student
  professor: docente, instrutor, educador, treinador, ~trainer, ~coach, ~teacher, ~instructor
  paciente: ~patient
  médico: ~doctor, ~physician
  dentista: odontologista
  veterinário: ~vet
  enfermeiro: ~nurse
  mecânico: ~mechanic
  técnico: ~technician
  atendente: agente, operador, analista, ~agent, balconista, recepcionista
  profissional: ~professional
  advogado: ~lawyer
  engenheiro: ~engineer
  cooperado:
  consultor: ~consultant
  corretor: ~broker
  garçom: ~waiter
  hóspede: ~guest
  passageiro: ~passenger
  usuário: ~user
  sócio: associado, membro, ~member
  assinante: ~subscriber
  leitor: ~reader
  autor: escritor, ~author
  proprietário: dono, tutor, ~owner
  inquilino: locatário, ~tenant
  morador: condômino, ~resident
  segurado: beneficiário
  doador: ~donor
  produtor: agricultor
  candidato: ~candidate
  dependente:
  responsável:
  concorrente: ~competitor
  transportadora: ~carrier, ~shipper
  editora: ~publisher
  laboratório: ~lab
  loja: filial, sede, ~store, ~shop, ~branch
  departamento: setor, ~department
  equipe: time, ~team
  # Trade and money
  venda: +vender, ~sale
  compra: +comprar, +adquirir, aquisição, ~purchase
  pedido: encomenda, +pedir, +encomendar, ~order, ~ordered
  ordem: os
  orçamento: cotação, proposta, ~budget, ~quote
  produto: artigo, ~product
  mercadoria: ~goods
  serviço: ~service
  peça: ~part
  estoque: inventário, ~stock, ~inventory
  depósito: armazém, galpão, almoxarifado, ~warehouse
  fatura: cobrança, ~invoice
  parcela: prestação, ~installment
  mensalidade:
  pagamento: +pagar, pago, +quitar, +liquidar, ~payment, ~paid
  recebimento: +receber, ~received
  despesa: ~expense
  custo: ~cost
  lucro: lucratividade, rentabilidade, +lucrar, ~profit
  margem: ~margin
  prejuízo: perda, ~loss
  imposto: tributo, icms, ~tax
  comissão: ~commission
  desconto: abatimento, ~discount
  juro: ~interest
  multa: ~fine
  gorjeta: ~tip
  frete: ~freight, ~shipping
  seguradora:
  seguro: ~insurance
  pedágio: ~toll
  salário: remuneração, ordenado, salarial, ~salary, ~wage
  bônus: bonificação, ~bonus
  saldo: ~balance
  meta: ~target
  contrato: ~contract
  assinatura: +assinar, ~subscription
  plano: ~plan
  apólice:
  sinistro: ~claim
  empréstimo: +emprestar, ~loan
  aluguel: locação, +alugar, ~rent, ~rental
  doação: +doar, ~donation
  transação: ~transaction
  devolução: +devolver, ~return, ~returned
  reembolso: estorno, +reembolsar, +estornar, ~refund
  garantia: ~warranty
  cupom: ~coupon
  campanha: ~campaign
  promoção:
  patrimônio:
  # Operations
  operação: ~operation
  remessa: ~shipment
  viagem: ~trip
  rota: trajeto, ~route
  voo: ~flight
  veículo: carro, automóvel, ~vehicle, ~car
  caminhão: carreta, ~truck
  moto: motocicleta
  frota: ~fleet
  combustível: ~fuel
  abastecimento: +abastecer
  manutenção: conserto, reparo, ~maintenance
  equipamento: máquina, aparelho, ~equipment, ~machine
  acidente: ~accident
  avaria: defeito
  chamado: ocorrência, ticket
  reclamação: queixa, +reclamar, ~complaint
  avaliação: +avaliar, ~rating, ~review
  satisfação: nps
  agendamento: +agendar, ~appointment
  reserva: +reservar, ~booking, ~reservation
  hospedagem: estadia, +hospedar, ~stay
  atendimento: +atender
  consulta: +consultar
  visita: +visitar, ~visit
  projeto: ~project
  tarefa: ~task
  processo:
  evento: festa, ~event
  ingresso:
  documento: ~document
  lote: ~batch
  safra: colheita, +colher, ~harvest
  imóvel: propriedade, ~property
  quarto: suíte, dormitório, ~bedroom, ~room
  sala: ~classroom
  vaga: garagem
  estacionamento: ~parking
  mesa:
  prato: ~dish
  cardápio: menu
  cantina: refeitório
  ingrediente: ~ingredient
  livro: ~book
  filme: ~movie, ~film
  animal: pet, bicho
  curso: ~course
  disciplina: matéria, ~subject
  turma: classe, ~class
  aula: ~lesson
  prova:
  bolsa: bolsista, ~scholarship
  falta: ausência, +faltar, ~absence
  atividade: ~activity
  treino: ~workout
  exame: ~exam
  cirurgia: ~surgery
  internação: +internar
  leito:
  vacina: +vacinar, ~vaccine
  medicamento: remédio, fármaco, ~medicine
  diagnóstico: doença, ~diagnosis
  alergia: alérgico, ~allergy
  convênio:
  tratamento: ~treatment
  férias: ~vacation
  treinamento: ~training
  uniforme:
  # What is known about them
  telefone: fone, celular, ~phone, ~mobile
  whatsapp: zap
  email:
  site: ~website
  instagram:
  endereço: logradouro, rua, ~address, ~street
  cep: ~zip
  bairro: ~district, ~neighborhood
  cidade: município, ~city, ~town
  país: ~country
  região: ~region
  cpf:
  cnpj:
  rg:
  senha: ~password
  idade: ~age
  nascimento: +nascer, aniversário, ~birth, ~born
  sexo: ~sex
  profissão: ocupação, ~occupation
  escolaridade:
  cargo: função, ~role
  especialidade: ~specialty
  cultura: cultivo
  cor: ~color, ~colour
  tamanho: ~size
  altura: ~height
  peso: +pesar, ~weight
  temperatura: ~temperature
  placa: ~plate
  chassi:
  marca: montadora, fabricante, ~brand, ~maker
  modelo: ~model
  raça: ~breed
  espécie: ~species
  quilometragem: km, odômetro, ~mileage
  validade:
  foto: imagem, ~photo

# Everything else: events, states and the small words of column names.
others:
  valor: ~amount, ~value
  preço: ~price
  total:
  unitário: ~unit
  líquido: ~net
  bruto: ~gross
  mínimo: ~minimum
  máximo: ~maximum
  médio: ~average
  faturamento: +faturar, receita, ~revenue
  taxa: tarifa, ~fee, ~rate
  limite: ~limit
  diária:
  velocidade: ~speed
  umidade:
  instalação: +instalar
  solicitação: +solicitar
  renda: ~income
  quantidade: ~quantity
  unidade:
  volume:
  item:
  número: ~number
  código: id, identificador, ~code
  nome: ~name
  prenome: ~first, ~fname
  sobrenome: ~last, ~lname, ~surname
  descrição: ~description
  título: ~title
  razão:
  social:
  fantasia:
  observação: comentário, anotação, ~comment, ~remark
  parada:
  motivo: causa, ~reason
  data: ~date, ~timestamp, ~datetime
  hora: horário, ~hour
  dia: ~day
  mês: ~month
  ano: ~year
  prazo: ~deadline
  domingo:
  trânsito:
  análise:
  sábado:
  duração: +durar, ~duration
  distância: ~distance
  comprimento: ~length
  largura: ~width
  espessura: ~thickness
  exemplar:
  espera: +esperar, +aguardar
  infantil: criança
  área: metragem
  capacidade: lotação, ~capacity
  população: habitante, ~population
  página: ~page
  ponto: pontuação, ~score, ~point
  nota: ~grade
  estrela: ~star
  percentual: porcentagem, ~percent, ~percentage
  situação: status
  resultado: ~result
  tipo: ~type, ~kind
  categoria: ~category
  grupo: ~group
  gênero: ~genre, ~gender
  natureza:
  segmento: ramo
  canal: ~channel
  nível: ~level
  prioridade: ~priority
  forma: meio, método, modalidade, ~method
  turno: ~shift
  série:
  titulação: formação
  uf:
  estado: ~state
  continente: ~continent
  idioma: língua, ~language
  nacionalidade: ~nationality
  local: localização, ~location
  origem: procedência, ~origin, ~source
  destino: +destinar, ~destination
  carga:
  contato: ~contact
  pessoa: ~person, ~people
  empresa: companhia, ~company
  rastreio: rastreamento, ~tracking
  sequência:
  movimentação: movimento
  lançamento: +lançar, ~release
  conta: ~account
  cadastro: +cadastrar, registro, +registrar, criação, +criar, inclusão, adesão, +aderir, ~created, ~signup, ~registered
  emissão: +emitir, ~issued
  abertura: aberto, +abrir, ~open, ~opened
  início: +iniciar, +começar, começo, ~start
  checkin: ~checkins
  entrada: +entrar
  saída: +sair, checkout
  fim: final, término, +terminar, ~end
  fechamento: +fechar, +encerrar, encerramento, +concluir, conclusão, +finalizar, ~closed, ~completed
  cancelamento: +cancelar, ~cancelled, ~canceled
  entrega: +entregar, entregue, ~delivery, ~delivered
  coleta: +coletar, retirada, +retirar, ~pickup
  envio: +enviar, +despachar, +expedir, expedição, ~shipped
  chegada: +chegar, ~arrival
  partida: +partir, ~departure
  previsão: previsto, estimado, ~expected
  vencimento: +vencer, ~due
  matrícula: +matricular, inscrição, +inscrever, ~joined, ~enrollment
  admissão: contratação, +admitir, +contratar, ~hire, ~hired
  demissão: desligamento, +demitir, +desligar
  fabricação: +fabricar, produção, +produzir
  publicação: +publicar
  atualização: +atualizar, alteração, ~updated
  resolução: +resolver, +solucionar, solução, ~resolved
  realização: +realizar
  aprovação: +aprovar, ~approved
  reprovação: +reprovar, +repetir, +bombar, ~failed
  rejeição: +rejeitar, +recusar, +negar, ~rejected
  desistência: +desistir, desistente, +abandonar
  transferência: +transferir
  confirmação: +confirmar, ~confirmed
  suspensão: +suspender, suspenso
  ativo: vigente, ~active
  inativo: desativado, ~inactive
  pendente: pendência, devendo, devedor, ~pending
  atraso: +atrasar, ~late, ~overdue
  disponível: livre, ~available
  urgente: urgência, ~urgent
  masculino: homem, menino, macho, ~male
  feminino: mulher, menina, fêmea, ~female
  jurídica: pj
  manhã: matutino
  tarde: vespertino
  noite: noturno
  etanol: álcool
  cachorro: cão, ~dog
  gato: ~cat
  dinheiro: ~cash
  cartão: ~card
  crédito: ~credit
  débito: ~debit
  eletrônico:
  elétrico:
  automático:
  técnica:
  logística:
  horária:
  referência: competência
  histórico:
  último:
  atual:
  próximo:
  família:
  edição:
  versão: ~version
  seção:
  condição:
  posição:
  sessão:

# A word on the left may stand for those on the right, when the database has nothing closer.
stands_for:
  venda: pedido, fatura
  pedido: venda, ordem
  compra: venda, pedido
  ordem: pedido
  atendimento: consulta, ordem, chamado, agendamento
  hospedagem: reserva
  aluguel: contrato
  carga: operação, remessa, viagem
  item: produto
  exemplar: quantidade
  peça: quantidade, produto
  produto: item, mercadoria
  mercadoria: produto
  medicamento: produto
  unidade: quantidade, loja
  cliente: hóspede, paciente, assinante, segurado, sócio
  proprietário: cliente
  hóspede: cliente
  usuário: leitor, cliente, sócio
  equipe: funcionário
  aluno: sócio
  sócio: aluno, cliente, assinante
  checkin: entrada
  treino: checkin
  matrícula: cadastro, início
  estado: uf
  uf: estado
  origem: coleta, partida, saída
  categoria: tipo, grupo, gênero
  tipo: categoria, natureza, espécie
  área: departamento, especialidade
  situação: resultado
  etapa: situação
  fase: situação
  teor: percentual
  valor: preço, total
  preço: valor
  número: código
  código: número
  nota: avaliação, ponto
  forma: tipo
  avaliação: nota, satisfação, estrela
  estrela: nota, avaliação
  satisfação: avaliação
  contato: telefone, email
  whatsapp: telefone
  prazo: previsão, vencimento
  início: abertura, entrada
  entrada: abertura, admissão, início, cadastro, checkin
  abertura: início, cadastro
  cadastro: abertura, matrícula
  fechamento: fim, resolução
  resolução: fechamento
  recebimento: pagamento
  ano: fabricação
  chegada: entrega, recebimento
  mensalidade: preço, fatura
  fatura: mensalidade, parcela

# What is on the left can be worked out from those on the right.
derived_from:
  lucro: custo
  margem: custo
  idade: nascimento

# The same as stands_for, for stored values.
stands_for_values:
  pendente: abertura
  abertura: pendente
  empresa: jurídica
  fechamento: resolução, realização
  resolução: fechamento

# Words that name a figure without naming its column. `amount` is a table's main sum of money.
figures:
  - {words: "faturamento, +faturar, +render, +arrecadar, +movimentar, arrecadação", of: amount, aggregate: sum}
  - {words: "+gastar, gasto, +desembolsar, deixou, deixaram", of: amount, aggregate: sum, spending: true}
  - {words: "ticket", of: amount, aggregate: avg}
  - {words: "folha", of: salário, aggregate: sum}
  - {words: "+ganhar, +receber", of: "salário, renda"}
  - {words: "+custar, +cobrar, +valer", of: "preço, amount"}
  - {words: "cabe, cabem, comporta, comportam", of: capacidade}
  - {words: "sobrou, sobraram, resta, restam, restou, restaram", of: estoque}
  - {words: "valor", of: amount}
  - {words: "média", of: "nota, avaliação", aggregate: avg}

# Words of trade. Where no table goes by them, they stand for whatever the firm charges for.
trade: venda, +vender, +comprar, +sair

# Words that only tie things together. They are accounted for when the plan touches what they concern,
# and they settle which column a nearby value belongs to.
links:
  "+morar, +residir, +viver, +situar": cidade, bairro, uf, estado, endereço, país, região
  "+estudar, +cursar, +frequentar": aluno, curso, disciplina, turma
  "lecionar, +lecionar, +ensinar, +ministrar": professor
  "+trabalhar, +atuar": produto, funcionário, departamento, loja, cargo, ativo, especialidade, turno
  "+escrever, escrito": autor
  "+dirigir, +conduzir": motorista
  "+fornecer": fornecedor
  "+fabricar, +produzir": fornecedor, laboratório, marca
  "+cuidar, responsável": equipe, funcionário, vendedor, técnico, atendente, médico, mecânico, corretor, gerente
  "+atender": médico, dentista, veterinário, atendente, técnico, mecânico, profissional
  "+vender": vendedor, consultor, corretor, atendente, funcionário
  "+comprar": cliente
  "+transportar, +carregar": operação, remessa, viagem, carga
  "+sair, sai, saem, saindo, +consumir": item
  "novo": cadastro, matrícula, admissão
  "para, +entregar, entregue, +chegar, +enviar, vai, vão, indo, rumo": destino
  "+chegar, +entrar, veio, vieram": canal
  "+sair, +partir, vindo, vieram, veio": origem, coleta
  "+pagar, pago": forma, pagamento, money
  "+gastar, gasto, +faturar, faturamento, +custar, +cobrar, +render, +entrar, +receber, pendente, dinheiro, valor": money
  "+receber": pagamento, evento
  "+emitir": evento
  "+entrar, iniciado, participou, participaram, +atender, +assistir, +frequentar": evento
  "+acompanhar, +orientar, +coordenar, +supervisionar, +gerenciar": professor, gerente, responsável, funcionário, coordenador
  "folha, +ganhar": salário

# In a column's name the word on the left only carries the next one: a "nome da cidade" is a "cidade".
carriers:
  descrição: marca, modelo, especialidade, cidade, bairro, categoria, cargo, cor, situação, tipo, grupo, endereço
  nome: cidade, bairro, marca, modelo, categoria, cargo, país, região, departamento
  número: telefone, placa, cpf, cnpj, cep, chassi
  valor: preço, salário, custo, saldo
  quantidade: estoque

# Words for a value, which tell what a question needs even when no such value is stored.
instances:
  cor: vermelho, azul, verde, amarelo, preto, branco, cinza, prata, marrom, rosa, roxo

# Groups of concepts that tell what a column or table is for.
kinds:
  money: >-
    valor, preço, custo, salário, frete, seguro, desconto, comissão, faturamento, despesa, saldo, lucro, multa,
    juro, imposto, gorjeta, pedágio, bônus, aluguel, mensalidade, diária, renda, orçamento, taxa, limite, subtotal
  not_the_amount: >-
    preço, unitário, custo, salário, desconto, comissão, saldo, multa, juro, imposto, gorjeta, limite, taxa,
    diária, renda, mínimo, máximo, bônus, meta
  not_additive: >-
    preço, unitário, idade, nota, avaliação, satisfação, percentual, taxa, médio, mínimo, máximo, altura,
    temperatura, limite, diária, quilometragem, nível, prioridade, margem, prazo, ano, mês, série
  identifier: código, número, sequência, cep, cpf, cnpj, telefone, matrícula, rg
  contact: email, site, senha, placa, chassi, foto
  name: nome, razão, título, descrição, fantasia
  generic: sigla, valor, data, nome, código, número, quantidade, descrição, tipo, total, flag, hora, percentual, realização, atual, final
  beginning: emissão, assinatura, cadastro, abertura, criação, venda, pedido, compra, matrícula, admissão, lançamento
  joining: cadastro, admissão, matrícula
  place: cidade, bairro, uf, estado, região, país
  scheduled: vencimento, previsão, agendamento, validade, prazo
  not_when: nascimento, atualização, validade
  anyone: quem, pessoa, pessoas, pessoal
  personal: cpf, nascimento, salário, admissão, cargo, sexo
  monetary: venda, compra, pagamento, recebimento, mensalidade, despesa, fatura, parcela, doação, faturamento, multa
  outgoing: despesa, gasto, custo, pagar, pendente, fornecedor, abastecimento
  people: >-
    cliente, fornecedor, funcionário, vendedor, gerente, motorista, entregador, aluno, professor, paciente,
    médico, dentista, veterinário, enfermeiro, mecânico, técnico, atendente, profissional, advogado, corretor,
    garçom, hóspede, passageiro, usuário, sócio, assinante, leitor, autor, proprietário, inquilino, morador,
    segurado, doador, produtor, candidato, pessoa, engenheiro, cooperado, consultor, responsável,
    laboratório
